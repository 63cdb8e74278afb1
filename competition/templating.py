"""The functions that this app gives to templates."""

from competition.options import ranked_rounds, ranking_options

FUNCTIONS = {"ranked_rounds": ranked_rounds, "ranking_options": ranking_options}
