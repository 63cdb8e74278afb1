"""`make bench`. Each module here with a `measures()` is an area: `python -m e2e.bench AREA...`."""
