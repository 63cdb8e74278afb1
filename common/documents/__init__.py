"""Writing PDFs and spreadsheets."""
