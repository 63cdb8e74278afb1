"""The planning workbook, whose figures are formulas on the team's assumptions."""
