"""What a pupil earns on the situations without working them out: two promises of `calibrate`."""
