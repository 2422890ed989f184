"""A table of pixels: what each class has learnt as a picture, and two classes' likelihood ratio."""

import numpy as np

from gnb_desktop.data.pixels import Pixels
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.families import TITLES
from gnb_desktop.study.formatting.numbers import percent
from gnb_desktop.study.formatting.ranges import round_step
from gnb_desktop.study.state.view import FeaturesView
from gnb_desktop.study.topics.features.learnt import (
    Learnt,
    learnt,
    odds_text,
    pair_of,
    pixel_of,
    pixel_quantities,
    pixels_of,
)
from gnb_desktop.ui.plots.pixels.gallery import Gallery, Thumbnail
from gnb_desktop.ui.plots.pixels.images import inked
from gnb_desktop.ui.plots.pixels.pixel_map import PixelMap
from gnb_desktop.ui.tabs.features.pane import Pane
from gnb_desktop.ui.widgets.inputs.model_controls import add_alpha
from gnb_desktop.ui.widgets.layouts import row
from gnb_desktop.ui.widgets.tables.row_cells import class_cell
from gnb_desktop.wording import clipped

_FAMILIES = {"binary": "on or off (binary)", "gaussian": "shades (Gaussian)", "counts": "counts of ink"}
_ON = "The more ink, the more often that pixel is on in the class."
_MEAN = "Each picture is the mean of a class’s training rows."


class PicturesPane(Pane):
    _pixels: Pixels
    _pair: tuple[str, ...]

    def build(self) -> None:
        controls = self.controls
        self._first = controls.picker("features.first", "Compare")
        self._second = controls.picker("features.second", "with")
        self._family = controls.picker(
            "settings.numbers.family", "Pixels are", edit=lambda it: {"settings.numbers.family": it}
        )
        self._threshold = controls.slider(
            "settings.numbers.threshold", "Threshold between off and on", step=1
        )
        self._alpha = add_alpha(controls)
        self._learnt = self.tab.derived("pictures")
        self.gallery = Gallery("features.pictures", "What each class has learnt", largest=320)
        self.odds = PixelMap("features.odds", "The likelihood ratio of two classes, pixel by pixel")
        self.gallery.picked.connect(self._pick_class)
        self.odds.picked.connect(self._pick_pixel)
        pictures = row(self.gallery, self.odds, spacing=12)
        pictures.setStretch(0, 4)
        pictures.setStretch(1, 3)
        self.body.addLayout(pictures)

    def draw(self, analysis: Analysis, feature: str, view: FeaturesView) -> None:
        pixels, pair = pixels_of(analysis), pair_of(analysis, view)
        assert pixels is not None
        self._pixels, self._classes = pixels, analysis.classes
        self._pair = tuple(analysis.classes[k] for k in pair)
        self._show_controls(analysis, pixels)
        if (found := self._learnt.get(analysis, lambda: learnt(analysis, pixels))) is None:
            self.working("What has each class learnt?")
            return
        j = pixel_of(pixels, found, pair, self.workspace.project.view.feature)
        first, second = (clipped(analysis.class_titles[k], 20) for k in pair)
        self._show_classes(analysis, pixels, found, pair, j)
        logs = found.log_odds(pair)
        title = f"Likelihood ratio of ink, “{first}” against “{second}”"
        key = f"favours {first}", f"favours {second}"
        self.odds.show_heat(title, logs.reshape(pixels.height, pixels.width), key, odds_text)
        lean = np.nan_to_num(logs)
        self.odds.select(j, lambda at: f"{pixels.names[at]}\n{odds_text(logs[at], 0)}")
        self.odds.describe(
            f"Ink favours {first} most at {pixels.names[lean.argmax()]}, and {second} most at "
            f"{pixels.names[lean.argmin()]}. The chosen pixel is {pixels.names[j]}."
        )
        heading = f"Ink at {clipped(pixels.names[j])} says nothing about {first} or {second}"
        if lean[j]:
            winner, loser = (first, second) if lean[j] > 0 else (second, first)
            heading = f"Ink at {clipped(pixels.names[j])} favours {winner} over {loser}"
        by_id = {it.id: it for it in pixel_quantities(analysis, pixels, found, pair, j)}
        ids = [
            *(f"features.inked[{name}]" for name in self._pair),
            "features.pixel_odds",
            "features.blank_odds",
        ]
        caption = f"{_ON if found.on_or_off else _MEAN} Click a class to compare it, or a pixel."
        self.tab.say(heading, caption, [by_id[id] for id in ids if id in by_id])

    def _show_controls(self, analysis: Analysis, pixels: Pixels) -> None:
        titles = dict(zip(analysis.classes, analysis.class_titles, strict=True))
        for picker, name in zip((self._first, self._second), self._pair, strict=True):
            picker.set_options(titles)
            picker.show_value(name)
        numbers = analysis.settings.numbers
        self._family.set_options(
            _FAMILIES | {numbers.family: _FAMILIES.get(numbers.family, TITLES[numbers.family])}
        )
        self._family.show_value(numbers.family)
        low, high = sorted((pixels.paper, pixels.ink))
        self._threshold.set_range(low, high, 1 if pixels.is_whole else round_step(high - low, 50))
        self._threshold.show_value(numbers.threshold)
        self._threshold.setVisible(numbers.family == "binary")
        self._alpha.setVisible(numbers.family in ("binary", "counts"))

    def _show_classes(
        self, analysis: Analysis, pixels: Pixels, found: Learnt, pair: tuple[int, int], j: int
    ) -> None:
        def thumbnail(k: int) -> Thumbnail:
            name, shades = class_cell(k, analysis.class_titles), found.shades[k]
            image = inked(shades.reshape(pixels.height, pixels.width), is_drawing=pixels.is_drawing)
            tip = f"{name.text}\n{pixels.names[j]}: {percent(shades[j])} ink"
            return Thumbnail(image, name.text, name.ink or "", tip, marked=k in pair, ringed=j)

        self.gallery.show_pictures(len(analysis.classes), lambda places: list(map(thumbnail, places)))
        self.gallery.select(pair[0], reveal=False)
        self.gallery.describe(_ON if found.on_or_off else _MEAN)

    def _pick_class(self, k: int) -> None:
        """Compare the class that was picked with the one that was picked before it."""
        if (name := self._classes[k]) != self._pair[0]:
            self.workspace.set({"features.first": name, "features.second": self._pair[0]}, "Compare")

    def _pick_pixel(self, j: int) -> None:
        self.workspace.set({"feature": self._pixels.names[j]}, "Pixel")


PANE = PicturesPane
