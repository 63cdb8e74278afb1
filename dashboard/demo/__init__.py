"""The demo world, built through the same functions as a real one."""
