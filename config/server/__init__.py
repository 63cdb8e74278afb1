"""What `serve` runs: its web and task processes, the deadline ticker, health and logs."""
