"""The top of the project: settings, root URLs, the server and the commands that run it."""
