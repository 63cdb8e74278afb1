"""Every change of a game's state. Views, commands and the deadline ticker all call these."""
