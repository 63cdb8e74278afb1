"""SVG shapes, placed across by a fraction of the plot's width and down by pixels.

On a page the plot stretches with its card while text keeps its size, and colours are the theme's.
On paper the width is known, and colours are written out."""

from html import escape

from common.palette import COLOURS

NARROWEST = 296  # A card's inside on a 360 px phone. Text is laid out to fit there.
LETTER = 6.7  # The mean width of a character.
_PALETTE = tuple(COLOURS)
_PAPER = {
    "text": "#181b2e",
    "muted": "#555b73",
    "line": "#d9dcea",
    "surface": "#ffffff",
    "sunken": "#eceef6",
    "brand": "#3b3fd0",
    "good": "#12866f",
    "bad": "#c0392b",
    **COLOURS,
}


def nth_colour(index: int) -> str:
    return _PALETTE[index % len(_PALETTE)]


def fitted(text: str, pixels: float) -> str:
    room = int(pixels / LETTER)
    return text if len(text) <= room else f"{text[: room - 1].rstrip()}…"


class Canvas:
    def __init__(self, paper_width: int | None) -> None:
        self._paper_width = paper_width
        self._shapes: list[str] = []
        self._left = self._right = 0

    def keep_margins(self, left: float, right: float) -> None:
        """Room for text beside the plot. Call it before drawing."""
        self._left, self._right = round(left), round(right)

    @property
    def room(self) -> int:
        """The plot's width where it is narrowest."""
        return (self._paper_width or NARROWEST) - self._left - self._right

    def text(
        self,
        x: float,
        y: float,
        words: str,
        ink: str = "muted",
        *,
        anchor: str = "",
        nudge: int = 0,
        is_bold: bool = False,
    ) -> None:
        looks = f' text-anchor="{anchor}"' if anchor else ""
        looks += f' dx="{nudge}"' if nudge else ""
        looks += ' font-weight="700"' if is_bold else ""
        self._shapes.append(
            f'<text x="{self._x(x)}" y="{y:.0f}" {self._paint("fill", ink)}{looks}>'
            f"{escape(words, quote=False)}</text>"
        )

    def rule(self, x1: float, y1: float, x2: float, y2: float, ink: str, width: int = 1) -> None:
        self._shapes.append(
            f'<line x1="{self._x(x1)}" y1="{y1:.1f}" x2="{self._x(x2)}" y2="{y2:.1f}" '
            f'{self._paint("stroke", ink)} stroke-width="{width}"/>'
        )

    def box(self, x1: float, y1: float, x2: float, y2: float, ink: str) -> None:
        self._shapes.append(
            f'<rect x="{self._x(min(x1, x2))}" y="{min(y1, y2):.1f}" '
            f'width="{self._across(abs(x2 - x1))}" height="{abs(y2 - y1):.1f}" rx="3" '
            f"{self._paint('fill', ink)}/>"
        )

    def dot(self, x: float, y: float, ink: str, radius: float = 3.5) -> None:
        self._shapes.append(
            f'<circle cx="{self._x(x)}" cy="{y:.1f}" r="{radius}" {self._paint("fill", ink)}/>'
        )

    def curve(self, points: list[tuple[float, float]], ink: str, width: float) -> None:
        looks = f'fill="none" {self._paint("stroke", ink)} stroke-width="{width}"'
        if self._paper_width:
            path = " ".join(f"{self._x(x)},{y:.1f}" for x, y in points)
            self._shapes.append(f'<polyline points="{path}" {looks} stroke-linejoin="round"/>')
        else:  # A polyline takes no percentages, so it has a frame of its own that stretches.
            path = " ".join(f"{100 * x:.1f},{y:.1f}" for x, y in points)
            self._shapes.append(
                '<svg viewBox="0 0 100 1" height="1" preserveAspectRatio="none">'
                f'<polyline points="{path}" {looks}/></svg>'
            )

    def leader(self, y1: float, y2: float, ink: str, length: int) -> None:
        """From the plot's right edge to a name in the margin."""
        self._path(1, y1, f"l{length} {y2 - y1:.1f}", ink, 1)

    def arrow(self, x: float, y: float, way: int) -> None:
        """Inside the end of a bar that runs to the right (1) or to the left (−1)."""
        self._path(x, y, f"m{-9 * way} -3.5l{4 * way} 3.5l{-4 * way} 3.5", "surface", 1.75)

    def svg(self, height: float) -> str:
        shapes, height = "".join(self._shapes), round(height)
        if width := self._paper_width:
            return (
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
                f'viewBox="0 0 {width} {height}" font-family="Inter, sans-serif" font-size="11">'
                f"{shapes}</svg>"
            )
        return (
            f'<svg class="drawing" aria-hidden="true" height="{height}" '
            f'style="--left:{self._left}px;--right:{self._right}px">{shapes}</svg>'
        )

    def _path(self, x: float, y: float, moves: str, ink: str, width: float) -> None:
        """`moves` are in pixels, from that point."""
        looks = f'fill="none" {self._paint("stroke", ink)} stroke-width="{width}"'
        if self._paper_width:
            self._shapes.append(f'<path d="M{self._x(x)} {y:.1f}{moves}" {looks}/>')
        else:
            self._shapes.append(
                f'<svg x="{self._x(x)}"><path d="M0 {y:.1f}{moves}" {looks}/></svg>'
            )

    def _x(self, fraction: float) -> str:
        if self._paper_width:
            return f"{self._left + fraction * self.room:.1f}"
        return f"{100 * fraction:.1f}%"

    def _across(self, fraction: float) -> str:
        return f"{fraction * self.room:.1f}" if self._paper_width else f"{100 * fraction:.1f}%"

    def _paint(self, attribute: str, ink: str) -> str:
        """`ink` is a token of the theme, or a key of the palette."""
        if self._paper_width:
            return f'{attribute}="{_PAPER[ink]}"'
        if ink in COLOURS:
            return f'data-colour="{ink}" {attribute}="var(--team)"'
        return f'{attribute}="var(--{ink})"'
