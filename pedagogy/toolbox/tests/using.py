"""Using a tool without a browser."""

from pedagogy.toolbox.catalogue import TOOLS
from pedagogy.toolbox.tool import ToolForm


def spaced(text):
    return " ".join(text.split())


def outcome_of(slug, **typed):
    """What is not typed is the tool's example."""
    tool = TOOLS[slug]
    return ToolForm(tool, tool.example | {name: str(v) for name, v in typed.items()}).outcome()


def results_of(slug, **typed):
    return {step.label: spaced(step.result) for step in outcome_of(slug, **typed).working.steps}


def rows_of(table):
    return {spaced(label): [spaced(cell) for cell in cells] for label, *cells in table.rows}


def words_of(slug, **typed):
    working, explanation, _ = outcome_of(slug, **typed)
    return spaced(" ".join(working.lines()) if working else explanation)
