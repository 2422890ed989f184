"""What a newcomer meets first: the defaults, the classes' names, the cards, and presenting."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QMenu

from gnb_desktop.data.column import Column, encode
from gnb_desktop.data.examples import EXAMPLES, load_example
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.edits.renaming import rename_level
from gnb_desktop.study.lessons.steps.states import origin
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.settings import Settings
from gnb_desktop.study.state.view import TABS, PageName
from gnb_desktop.study.topics.quantities import quantities_of
from gnb_desktop.ui.widgets.cards import Card
from gnb_desktop.wording import clipped
from gnb_desktop.work import drain
from tests.spoilers import texts_in


def heart_with(healthy, disease, target="Survived"):
    table = load_example("heart")
    cells = encode([disease, healthy][code] for code in table["diagnosis"].levels.codes)
    columns = (*(c for c in table.columns if c.name != "diagnosis"), Column(target, cells, "category"))
    return replace(table, columns=columns, target=target, example=None)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_opens_on_curves_that_plainly_differ(name):
    project = Project.for_example(name)
    analysis = drain(analyse(project.table, project.settings))
    assert project.view.feature in analysis.model.names
    if analysis.model.gaussians:
        curves = analysis.curves(project.view.feature)
        assert np.ptp(curves.mu) > 0.8 * np.mean(curves.sigma)


def test_the_sweep_opens_on_both_scales_and_many_splits_but_a_lesson_does_not(launch):
    app = launch(Project.for_example("heart"), "sweep").wait()
    assert len({quantity.text for quantity in app.window.tab.cards.quantities}) == 4
    assert "points by split and ±" in app.text("sweep.heading")
    assert "own σ" in app.text("sweep.caption") and "20 splits" in app.text("sweep.caption")
    sweep = origin("heart", None).view.sweep
    assert (sweep.splits, sweep.both_scales) == (1, False)


def test_a_bare_0_or_1_is_shown_with_its_column_and_stays_bare_in_ids(launch):
    app = launch(heart_with("1", "0"))
    assert app.widget("band.probability[1]").label.text() == "P(band | Survived = 1)"
    assert clipped("a very long name = 1", 12) == "a very … = 1"


def test_no_tab_shows_a_class_by_any_name_but_its_title(launch, monkeypatch):
    monkeypatch.setattr(Settings, "class_titles", lambda _, classes: tuple(map(str.upper, classes)))
    changes = {"settings.priors": {"qqa": 1.0, "qqb": 1.0}, "data.true": "qqa"}
    app = launch(heart_with("qqa", "qqb"), changes=changes).click("model.button")
    views = [{"tab": tab} for tab in TABS] + [{"tab": "data", "data.page": "classes"}]
    views += [{"tab": "evaluate", "evaluate.page": page} for page in PageName.__args__]
    views += [{"tab": "features", "feature": "sex"}]
    views += [{"tab": "features", "features.show": show} for show in ("overview", "table")]
    views += [{"tab": "explain", "explain.factor": id} for id in ("prior", "factor[age]", "factor[sex]")]
    bare = set()
    for view in views:
        app.workspace.set_view(view)
        app.wait().widget("tab")
        found = quantities_of(view["tab"], app.workspace.analysis, app.workspace.project.view)
        assert not [q.id for q in found if "QQ" in q.id]
        texts = [*texts_in(app.window.central_widget), *(f"{q.label} {q.text} {q.detail}" for q in found)]
        bare |= {text for text in texts if "qqa" in text or "qqb" in text}
    assert not bare


def rename(app, name):
    dialog = app.window.findChild(QInputDialog, "data.new_name")
    dialog.setTextValue(name)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    return app.wait()


def test_a_class_is_renamed_with_its_settings_and_undone(launch):
    changes = {
        "settings.priors": {"0": 0.2, "1": 0.8},
        "settings.costs": {"1": 3.0},
        "evaluate.positive": "1",
    }
    app = launch(heart_with("1", "0"), "data", changes)
    sheet, before, score = app.widget("data.table"), app.workspace.project, app.text("summary.test_accuracy")
    sheet.go_to(sheet.contents.place_of("Survived"))
    menu = app.menu("data.column_menu").window.findChild(QMenu, "data.column_choices")
    next(a for a in menu.actions() if a.text() == "Rename a class").menu().actions()[1].trigger()
    menu.close()
    project = rename(app, "lived").workspace.project
    assert app.workspace.analysis.classes == ("0", "lived") and app.text("summary.test_accuracy") == score
    assert (project.settings.priors, project.settings.costs) == ({"0": 0.2, "lived": 0.8}, {"lived": 3.0})
    assert project.view.evaluate.positive == "lived"
    assert app.menu("edit.undo").workspace.project == before


def test_a_level_is_renamed_from_its_cell_and_a_taken_name_is_refused(launch):
    app = launch("date", "data", {"features.level": "Sunny", "explain.values": {"Weather": "Sunny"}})
    sheet = app.widget("data.table")
    sheet.go_to(sheet.contents.place_of("Weather"))
    assert sheet.contents.table["Weather"].cell(sheet.row) == "Sunny"
    assert "already has" in rename(app.menu("data.rename_level"), "overcast").message
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    project = rename(app.menu("data.rename_level"), "Bright").workspace.project
    assert "Sunny" not in project.table["Weather"].levels.names
    assert (project.view.features.level, project.view.explain.values) == ("Bright", {"Weather": "Bright"})


def test_every_spelling_of_a_level_is_renamed_and_a_name_must_be_usable():
    table = replace(
        heart_with("yes", "no"), columns=(Column("c", encode(["Yes", "yes", "Yes", "no"]), "category"),)
    )
    project = Project.for_table(replace(table, target="c"))
    column = rename_level(project, "c", "Yes", " won ").table["c"]
    assert [column.cell(row) for row in range(4)] == ["won", "won", "won", "no"]
    for name in ("", "NA", "no"):
        with pytest.raises(InputError):
            rename_level(project, "c", "Yes", name)


@pytest.mark.parametrize("tab", ["features", "sweep", "evaluate", "bayes", "band"])
def test_no_cards_title_is_cut_off(launch, tab):
    app = launch(heart_with("perfectly healthy patient", "coronary heart disease"), tab, size=(900, 700))
    app.wait().widget("tab")
    app.window.grab()
    cards = [card for card in app.window.tab.findChildren(Card) if card.isVisible()]
    assert cards and [card.label.text() for card in cards if card.label.toolTip()] == []
    assert all(card.rect().contains(card.detail.geometry()) for card in cards)
    assert cards[0].height() <= app.window.tab.cards.viewport().height()


def test_presenting_can_hide_the_controls_until_it_ends(launch):
    app = launch()
    assert app.window.control("view.hide_controls.button") is None
    app.menu("view.present").click("view.hide_controls.button").window.rebuild()
    assert app.wait().window.control("band.width") is None and app.widget("band.plot")
    assert app.go("bayes").window.control("bayes.prior") is None
    assert app.menu("view.hide_controls").widget("bayes.prior")
    assert app.menu("view.hide_controls").menu("view.present").widget("bayes.prior")
