from arena.tests.door import Door

DOORS = {"progress": Door(None)}  # It tells whoever knows a job's random id how far the job is.
