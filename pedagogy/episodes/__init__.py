"""Manager episodes, and the cohorts that play them."""
