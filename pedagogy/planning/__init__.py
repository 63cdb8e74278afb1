"""Planning a round: pro-forma statements, a workbook, and the student's own budget."""
