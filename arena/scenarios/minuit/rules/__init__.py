"""The game as plain Python, one file a system: no Django, no clock, no global randomness.

A move checks all that it needs before it changes anything, so a refusal leaves no trace.
"""
