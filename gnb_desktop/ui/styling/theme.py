"""Colours, symbols and the type scale. Tabs are rebuilt when these change, so read them freely."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPen

F = TypeVar("F", bound=Callable[..., object])
ThemeName: TypeAlias = Literal["light", "dark", "contrast"]

SANS = ("Inter", "DejaVu Sans")
MATHS = ("STIXGeneral", *SANS)
BODY = 13


@dataclass(frozen=True)
class Theme:
    paper: str
    panel: str
    line: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    selection: str
    note: str
    good: str
    bad: str
    mistake: str
    handle: str
    # Okabe and Ito's colour-blind-safe hues, shaded to be legible as text on `paper`.
    classes: tuple[str, ...]
    scale: float = 1.0
    weight: float = 1.0


_LIGHT = Theme(
    paper="#ffffff",
    panel="#f3f5f9",
    line="#cfd6e0",
    ink="#1b2330",
    muted="#566276",
    accent="#0072b2",
    on_accent="#ffffff",
    selection="#d9ebf7",
    note="#fdf8ea",
    good="#00714f",
    bad="#b3261e",
    mistake="#8a2be2",
    handle="#f0c93c",
    classes=(
        *("#0072b2", "#d55e00", "#00906a", "#bf5f96", "#1b1b1b"),
        *("#b57c00", "#3196cf", "#6a4fb3", "#80552b", "#737d88"),
    ),
)
THEMES: dict[ThemeName, Theme] = {
    "light": _LIGHT,
    "dark": Theme(
        paper="#171b22",
        panel="#222833",
        line="#414b5b",
        ink="#e9edf3",
        muted="#a5b0c1",
        accent="#56b4e9",
        on_accent="#0c1620",
        selection="#24455e",
        note="#2d2a20",
        good="#5fd6a9",
        bad="#ff9188",
        mistake="#cf9dff",
        handle="#f0c93c",
        classes=(
            *("#56b4e9", "#ff8a42", "#35c99c", "#e79ac5", "#f0f0f0"),
            *("#f0d442", "#a5e3f0", "#ab97f0", "#cfa070", "#9aa5b1"),
        ),
    ),
    "contrast": replace(
        _LIGHT,
        panel="#f0f0f0",
        line="#000000",
        ink="#000000",
        muted="#000000",
        accent="#003f87",
        selection="#ffe97a",
        note="#fffbe0",
        good="#00502f",
        bad="#960000",
        mistake="#6400b8",
        classes=(
            *("#00478f", "#a83c00", "#005f40", "#8f2668", "#000000"),
            *("#705000", "#00647d", "#47258f", "#5c3310", "#444c55"),
        ),
        weight=1.4,
    ),
}

_now = _LIGHT
_font_caches: list[Callable[[], None]] = []


def now() -> Theme:
    return _now


def use(theme: Theme) -> None:
    global _now
    if theme.scale != _now.scale:
        for clear in _font_caches:
            clear()
    _now = theme


def font_cache(size: int) -> Callable[[F], F]:
    """Return an `lru_cache` for results that hold fonts, which is emptied when the zoom changes.

    A font that has been used keeps its glyphs in memory, and often a copy of the font file of its own.
    """

    def cached(function: F) -> F:
        wrapped = lru_cache(size)(function)
        _font_caches.append(wrapped.cache_clear)
        return cast(F, wrapped)

    return cached


def px(size: float) -> int:
    """Return a length or a font size in pixels, at the current zoom."""
    return round(size * _now.scale)


def font(size: float = BODY, bold: bool = False, families: tuple[str, ...] = SANS) -> QFont:
    """Return the app's font at the current zoom."""
    return QFont(_font(px(size), bold, families))


@font_cache(64)
def _font(pixels: int, bold: bool, families: tuple[str, ...]) -> QFont:
    result = QFont(list(families))
    result.setPixelSize(pixels)
    result.setBold(bold)
    # Coloured fringes show on projectors and in exported pictures.
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def pen(colour: str | QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """Return a zoomed pen for painting in pixels. Within a plot, give it to a Shape or to Dots."""
    return QPen(QColor(colour), width * _now.scale * _now.weight, style)


def tint(colour: str, strength: float) -> QColor:
    """Return an opaque mix of `colour`, as #rrggbb, and the theme's paper."""
    return QColor(_mix(colour, _now.paper, strength))


@lru_cache(maxsize=256)
def _mix(first: str, second: str, share: float) -> QColor:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    red, green, blue = (round(share * a + (1 - share) * b) for a, b in channels)
    return QColor(red, green, blue)


@dataclass(frozen=True)
class ClassStyle:
    """How a class looks everywhere. `symbol` is pyqtgraph's name for the shape that `glyph` is in text."""

    colour: str
    symbol: str
    glyph: str
    dash: Qt.PenStyle

    def pen(self, width: float = 2.5) -> QPen:
        return pen(self.colour, width, self.dash)


# Eleven shapes against ten colours give each of 100 classes its own pair.
_SHAPES = tuple(
    zip(("o", "t", "t1", "s", "d", "star", "+", "x", "t3", "t2", "p"), "●▼▲■◆★✚✖◀▶⬟", strict=True)
)
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DotLine)
_LANES = {"left": (0, 2), "keep": (4, 0), "right": (1, 1)}
_ALARMS = {"disease", "malignant", "spam", "no", "bad", "sick"}


def class_styles(classes: tuple[str, ...]) -> tuple[ClassStyle, ...]:
    return _styles(classes, _now.classes)


@lru_cache(maxsize=16)
def _styles(classes: tuple[str, ...], colours: tuple[str, ...]) -> tuple[ClassStyle, ...]:
    names = [name.casefold() for name in classes]
    slots = [(k, k) for k in range(len(names))]
    if set(names) <= set(_LANES):
        slots = [_LANES[name] for name in names]
    elif len(names) == 2 and names[0] in _ALARMS:
        # Vermilion reads as the bad news, wherever the alphabet puts it.
        slots.reverse()
    return tuple(
        ClassStyle(colours[hue % len(colours)], *_SHAPES[shape % len(_SHAPES)], _DASHES[shape % len(_DASHES)])
        for hue, shape in slots
    )
