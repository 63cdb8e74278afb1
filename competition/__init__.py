"""The IPG, rankings and calibration."""
