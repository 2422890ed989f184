"""All features as small plots, the best first."""

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.numbers import percent
from gnb_desktop.study.state.view import FeaturesView
from gnb_desktop.study.topics.features.overview import PAGE, Overview, overview
from gnb_desktop.study.topics.features.ranking import quantities_of
from gnb_desktop.ui.plots.features.tiles import Tile, Tiles
from gnb_desktop.ui.tabs.features.pane import Pane
from gnb_desktop.wording import clipped, plural


class OverviewPane(Pane):
    _coded: tuple[str, ...]

    def build(self) -> None:
        self._pages = self.controls.group()
        self._page = self._pages.picker("features.page", "Ranks")
        self._method = self.controls.note(id="features.method")
        self._offer = self.controls.group()
        self._codes = self._offer.note(id="features.codes")
        self._offer.button("features.all_as_categories", "Treat them as categories", self._recode)
        self._pages.hide()
        self._overview = self.tab.derived("overview")
        self.tiles = Tiles("features.overview", "Features, ranked")
        self.tiles.opened.connect(self.open_feature)
        self.body.addWidget(self.tiles)

    def draw(self, analysis: Analysis, feature: str, view: FeaturesView) -> None:
        found = self._overview.get((analysis, view.page), lambda: overview(analysis, view.page))
        if found is None:
            self.tiles.show_tiles(analysis.class_titles, [], feature)
            self._offer.hide()
            self.working("Which feature separates the classes best?")
            return
        ranking = found.ranking
        tiles = [
            Tile(ranking.names[i], i + 1, f"{percent(ranking.separation[i])} balanced accuracy", sketch)
            for i, sketch in zip(found.places, found.sketches, strict=True)
        ]
        self.tiles.show_tiles(analysis.class_titles, tiles, feature)
        best = clipped(ranking.names[0], 36)
        self.tab.say(
            f"On its own, {best} separates the classes best"
            if len(ranking.names) > 1
            else f"On its own, {best} has a balanced accuracy of {percent(ranking.separation[0])}",
            "Each plot shows a feature’s likelihood in each class. Click one to open it.",
            quantities_of(ranking, feature)[:3] if 1 < len(tiles) <= 20 else [],
        )
        self._show_controls(analysis, found)

    def _show_controls(self, analysis: Analysis, found: Overview) -> None:
        ranking, n = found.ranking, len(found.ranking.names)
        self._pages.setVisible(n > PAGE)
        self._page.set_options({i // PAGE: f"{i + 1:,} to {min(i + PAGE, n):,}" for i in range(0, n, PAGE)})
        self._page.show_value(found.page)
        is_sample = ranking.rows < len(analysis.split.train)
        sampled = f" Judged on a sample of {ranking.rows:,} rows." if is_sample else ""
        self._method.setText(
            "Balanced accuracy is the share of each class’s training rows that the feature names on its own, "
            "averaged over the classes, with priors left out. "
            f"Guessing gets {percent(ranking.chance)}.{sampled}"
        )
        self._coded = ranking.coded
        self._offer.setVisible(bool(ranking.coded))
        names = clipped(", ".join(clipped(name, 20) for name in ranking.coded[:20]), 130)
        one, many = "1 column looks like codes: {names}.", "{n:,} columns look like codes: {names}."
        self._codes.setText(plural(len(ranking.coded), one, many).format(n=len(ranking.coded), names=names))

    def _recode(self) -> None:
        kinds = self.workspace.latest.settings.kinds | dict.fromkeys(self._coded, "category")
        self.workspace.set({"settings.kinds": kinds}, "Treat as categories")


PANE = OverviewPane
