r"""Typesets a formula quickly enough to follow a drag, with users' names in it as plain text.

The markup is a small part of TeX. Letters are italic; `_` and `^` take one character or a {group};
the commands are \frac{a}{b}, \sqrt{a}, \paren{a}, \hat{a}, \bar{a} and \text{upright words}, with TeX's
names for Greek letters and common signs. Any other command, and a brace that closes nothing, is shown as
typed. `study.formatting.typesetting` writes names and numbers in it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gnb_desktop.study.formatting.bidi import isolate_names
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import lay_out
from gnb_desktop.ui.styling.veil import veiled

_TOKEN = re.compile(
    r"\\(?:text|mathrm|operatorname)\{(?:\\.|[^\\}])*\}|\\[a-zA-Z]+|\\.?|[a-zA-Zα-ω{}_^∑∏]|[^a-zA-Zα-ω{}_^∑∏\\]+",
    re.S,
)
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma "
    "sigma tau upsilon phi chi psi omega"
)
# What each of TeX's other commands prints.
_SYMBOLS = {
    **{name: chr(ord("α") + i) for i, name in enumerate(_GREEK.split())},
    **{name.title(): chr(ord("α") + i).upper() for i, name in enumerate(_GREEK.split())},
    **{"times": "×", "cdot": "·", "div": "÷", "pm": "±", "sum": "∑", "prod": "∏", "int": "∫", "infty": "∞"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "approx": "≈", "propto": "∝"},
    **{"mid": "|", "sim": "∼", "in": "∈", "cap": "∩", "cup": "∪", "neg": "¬", "to": "→", "varepsilon": "ε"},
    **{"dots": "…", "ldots": "…", "cdots": "⋯", "left": "", "right": "", "!": "", "quad": "    "},
    **dict.fromkeys(",;: ", " "),
    **dict.fromkeys(("mathbb", "mathbf", "mathcal", "mathit", "displaystyle", "limits"), ""),
    **{name: name for name in ("log", "ln", "exp", "max", "min", "arg", "argmax", "Pr", *"{}_^%&#$|")},
}
_ITALIC = re.compile("[a-zA-Zα-ω]")
_AXIS = 0.26
# As many as a lesson's line can hold, and few enough that no nesting overflows the stack.
_MOST_TOKENS = 300


@dataclass(frozen=True)
class _Box:
    """A typeset part of a formula. `draw` paints it with its left edge at x and its baseline at y."""

    width: float
    up: float
    down: float
    draw: Callable[[QPainter, float, float], None]
    spoken: str


@theme.font_cache(512)
def _glyphs(text: str, size: float, italic: bool = False) -> _Box:
    font, shown = theme.font(families=theme.MATHS), isolate_names(text)
    font.setPixelSize(max(1, round(size)))
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    line = lay_out(shown, font)

    def draw(painter: QPainter, x: float, y: float) -> None:
        line.layout.draw(painter, QPointF(x, y - line.ascent))

    width = QFontMetricsF(font).horizontalAdvance(shown) + (0.04 * size if italic else 0)
    return _Box(width, 0.75 * size, 0.25 * size, draw, text)


def _placed(parts: list[tuple[_Box, float, float]], width: float, spoken: str) -> _Box:
    def draw(painter: QPainter, x: float, y: float) -> None:
        for box, dx, dy in parts:
            box.draw(painter, x + dx, y + dy)

    up = max((box.up - dy for box, _, dy in parts), default=0)
    return _Box(width, up, max((box.down + dy for box, _, dy in parts), default=0), draw, spoken)


def _stroke(path: QPainterPath, size: float) -> _Box:
    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.strokePath(path.translated(x, y), QPen(painter.pen().color(), size / 17))

    bounds = path.boundingRect()
    return _Box(bounds.right(), -bounds.top() + 1, bounds.bottom() + 1, draw, "")


def _fraction(above: _Box, below: _Box, size: float) -> _Box:
    width, axis, gap = max(above.width, below.width) + 0.4 * size, -_AXIS * size, 0.13 * size
    rule = QPainterPath(QPointF(0.1 * size, axis))
    rule.lineTo(width - 0.1 * size, axis)
    parts = [
        (above, (width - above.width) / 2, axis - gap - above.down),
        (below, (width - below.width) / 2, axis + gap + below.up),
        (_stroke(rule, size), 0.0, 0.0),
    ]
    return _placed(parts, width, f"({above.spoken}) / ({below.spoken})")


def _root(inner: _Box, size: float) -> _Box:
    top, lead = -inner.up - 0.05 * size, 0.6 * size
    sign = QPainterPath(QPointF(0.05 * size, -0.25 * size))
    for x, y in ((0.17 * size, -0.32 * size), (0.33 * size, inner.down * 0.7), (0.55 * size, top)):
        sign.lineTo(x, y)
    sign.lineTo(lead + inner.width, top)
    parts = [(_stroke(sign, size), 0.0, 0.0), (inner, lead, 0.0)]
    return _placed(parts, lead + inner.width + 0.1 * size, f"√({inner.spoken})")


def _parentheses(inner: _Box, size: float) -> _Box:
    bow = 0.45 * size
    width, arcs = inner.width + 2 * bow, QPainterPath()
    for tip, bulge in ((0.9 * bow, -0.2 * bow), (width - 0.9 * bow, width + 0.2 * bow)):
        arcs.moveTo(tip, -inner.up)
        arcs.quadTo(bulge, (inner.down - inner.up) / 2, tip, inner.down)
    return _placed([(_stroke(arcs, size), 0.0, 0.0), (inner, bow, 0.0)], width, f"({inner.spoken})")


def _accented(inner: _Box, size: float, hat: bool) -> _Box:
    top, middle = -inner.up - 0.03 * size, inner.width / 2 + 0.04 * size
    half = 0.16 * size if hat else inner.width / 2 - 0.04 * size
    mark = QPainterPath(QPointF(middle - half, top))
    mark.lineTo(middle, top - 0.14 * size * hat)
    mark.lineTo(middle + half, top)
    parts = [(_stroke(mark, size), 0.0, 0.0), (inner, 0.0, 0.0)]
    return _placed(parts, inner.width, inner.spoken + ("\u0302" if hat else "\u0304"))


def _atom(tokens: list[str], size: float) -> _Box:
    # Teachers type formulas, so a missing part is an empty one.
    token = tokens.pop() if tokens else ""
    if token == "{":
        return _sequence(tokens, size)
    if token in (r"\hat", r"\bar", r"\overline"):
        return _accented(_argument(tokens, size), size, hat=token == r"\hat")
    if token in (r"\frac", r"\dfrac", r"\tfrac"):
        return _fraction(_argument(tokens, size), _argument(tokens, size), size)
    if token in (r"\sqrt", r"\paren"):
        return (_root if token == r"\sqrt" else _parentheses)(_argument(tokens, size), size)
    if token.startswith("\\") and token[1:] in _SYMBOLS:
        token = _SYMBOLS[token[1:]]
    elif token.startswith("\\") and token.endswith("}"):
        return _glyphs(re.sub(r"\\(.)", r"\1", token[token.index("{") + 1 : -1]), size)
    return _glyphs(token, size, italic=bool(_ITALIC.fullmatch(token)))


def _argument(tokens: list[str], size: float) -> _Box:
    """Typeset what a command, `_` or `^` applies to: the next group, command or single character."""
    if tokens and tokens[-1].isspace():
        tokens.pop()
    if tokens and len(tokens[-1]) > 1 and not tokens[-1].startswith("\\"):
        run = tokens.pop().lstrip()
        tokens += filter(None, (run[1:], run[0]))
    return _atom(tokens, size)


def _sequence(tokens: list[str], size: float, in_group: bool = True) -> _Box:
    parts: list[tuple[_Box, float, float]] = []
    x, base_end, spoken, base_up = 0.0, 0.0, "", 0.0
    while tokens and not (in_group and tokens[-1] == "}"):
        if tokens[-1] in ("_", "^"):
            mark = tokens.pop()
            box = _argument(tokens, 0.7 * size)
            parts.append((box, base_end, 0.22 * size if mark == "_" else 0.36 * size - base_up))
            x, spoken = max(x, base_end + box.width), f"{spoken}{mark}{box.spoken}"
        else:
            box = _atom(tokens, size)
            parts.append((box, x, 0.0))
            x = base_end = x + box.width
            spoken, base_up = spoken + box.spoken, box.up
    if tokens:
        tokens.pop()
    return _placed(parts, x, spoken)


@theme.font_cache(128)
def typeset(markup: str, size: int) -> _Box:
    return _sequence(_TOKEN.findall(markup)[:_MOST_TOKENS][::-1], size, in_group=False)


class Formula(QWidget):
    """Lines of typeset maths, which shrink together where the room is too narrow."""

    def __init__(self, *lines: str, id: str = "", size: int = 19, centred: bool = True) -> None:
        super().__init__()
        self.setObjectName(id)
        self.setAccessibleName("Formula")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._size, self._centred = theme.px(size), centred
        self._boxes: list[_Box] = []
        self.show_lines(*lines)

    def show_lines(self, *lines: str) -> None:
        self._lines = lines
        if (boxes := [typeset(veiled(self, line), self._size) for line in lines]) and boxes == self._boxes:
            return
        self._boxes = boxes
        self.setAccessibleDescription(self.text())
        height = sum(box.up + box.down + 0.3 * self._size for box in self._boxes)
        self.setFixedHeight(round(height))
        self.update()

    def veil(self) -> None:
        self.show_lines(*self._lines)

    def text(self) -> str:
        return "\n".join(box.spoken for box in self._boxes)

    def sizeHint(self) -> QSize:
        return QSize(round(max((box.width for box in self._boxes), default=0)) + 2, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shrink = min(1.0, self.width() / self.sizeHint().width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.now().ink))
            painter.translate(0, self.height() * (1 - shrink) / 2)
            painter.scale(shrink, shrink)
            y = 0.15 * self._size
            for box in self._boxes:
                box.draw(painter, (self.width() / shrink - box.width) / 2 if self._centred else 0, y + box.up)
                y += box.up + box.down + 0.3 * self._size
