"""The hues that a team or a scenario may take, as they are printed.

A page names one with `data-colour` or `data-accent`, and static/css/tokens.css gives its shades.
"""

COLOURS = {
    "indigo": "#4540d6",
    "orange": "#ab4304",
    "teal": "#0a6e69",
    "pink": "#b51a69",
    "blue": "#0a60b6",
    "lime": "#4a6b0a",
    "violet": "#7e2fcf",
    "red": "#b91c2b",
    "cyan": "#096885",
    "amber": "#825a00",
    "green": "#136f39",
    "slate": "#4f5b70",
}
