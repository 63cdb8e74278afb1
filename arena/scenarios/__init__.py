"""The plug-in contract, then one folder a scenario."""
