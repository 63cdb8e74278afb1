"""Slow work: done in the background a step at a time, resumed after a crash, shown as progress."""
