"""The economy as plain Python: no Django, no clock, no I/O, no global randomness."""

# Raise it with any change that moves a result: `replay` skips rounds of another version.
VERSION = "3"
