"""The attainment reports, and the entry test as a pupil takes it."""
