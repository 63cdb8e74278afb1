"""Checks that need outside programs, or wait out real timeouts: `make integration`."""
