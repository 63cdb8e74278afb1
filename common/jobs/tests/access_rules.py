from common.tests.access import Access

ACCESS_RULES = {
    "progress": Access(None)
}  # It tells whoever knows a job's random id how far the job is.
