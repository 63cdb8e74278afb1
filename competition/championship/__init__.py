"""Championships, as an orchestration of ordinary games."""
