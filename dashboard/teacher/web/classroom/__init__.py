"""The pages about pupils: class lists, admissions and teams."""
