"""The situations that NOVA detects in a team's results."""

from pedagogy.tests.oracles.nova_detected import money, profit, workshop

ORACLES = money.ORACLES | profit.ORACLES | workshop.ORACLES
