class RefusedError(Exception):
    """A change that the rules do not allow. Its message is in French, for whoever asked."""
