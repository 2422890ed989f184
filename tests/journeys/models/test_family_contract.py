"""What every family of likelihoods owes to every screen and document."""

import html
import math
import re
from dataclasses import replace
from statistics import NormalDist

import numpy as np
import pytest

from gnb_desktop.bayes.model import NUMBER_FAMILIES, TEXT_FAMILIES
from gnb_desktop.data.importing.load import load
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.families import FAMILIES, family_of
from gnb_desktop.study.families.factor import Share
from gnb_desktop.study.lessons.steps.parts import calculation
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.study.state.lesson import Lesson, Step
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.ui.export.report import write_report
from gnb_desktop.work import drain
from tests.study.test_notebook import run as run_notebook

WITH_A_CDF = ("gaussian", "kernel", "log-normal")


@pytest.fixture
def visits(write):
    """Two columns of whole numbers from 0, which every family takes."""
    random = np.random.default_rng(3)
    rows = [f"{random.poisson(2 + 3 * k)},{random.poisson(6 - 3 * k)},{'ab'[k]}" for k in [0, 1, 1] * 16]
    table = drain(load(write("visits.csv", "\n".join(["calls,mails,class", *rows]))))
    return Project.for_table(table).changed({"settings.kinds": {"calls": "number", "mails": "number"}})


def with_family(project, family):
    settings = project.settings.with_column("calls", family=family).with_column("mails", family=family)
    return replace(project, settings=settings).changed({"feature": "calls"})


def test_every_likelihood_is_told():
    assert {*NUMBER_FAMILIES.values(), *TEXT_FAMILIES.values()} < set(FAMILIES)


@pytest.mark.parametrize("family", NUMBER_FAMILIES)
def test_every_screen_shows_the_model_s_own_numbers(launch, visits, family):
    app = launch(with_family(visits, family), "features", {"features.x": 3.0})
    model = app.workspace.analysis.model

    def posterior(**values):
        return model.predict(model.encode({name: [x] for name, x in values.items()})).posterior[0, 1]

    app.choose("features.curve", "posterior")
    assert app.text("features.posterior[b]") == f"{posterior(calls=3):.1%}"
    x, drawn = app.widget("features.plot").curves.shown[1].points
    assert np.interp(3, x, drawn) == pytest.approx(posterior(calls=3), abs=2e-3)
    app.choose("features.show", "overview").go("boundary").type("boundary.x", 3).type("boundary.y", 4)
    assert app.text("boundary.posterior[b]") == f"{posterior(calls=3, mails=4):.1%}"
    app.workspace.set({"explain.values": {"calls": "3"}, "explain.factor": "factor[calls]"}, "What if")
    formula = app.go("explain").text("explain.formula")
    assert "| b)" in formula and "nan" not in formula
    app.go("band")
    if family in WITH_A_CDF:
        app.type("band.from", 2).type("band.to", 4)
        below = model.likelihoods["calls"].cdf(np.array([2.0, 4.0]))[:, 1]
        assert float(app.text("band.probability[b]")) == pytest.approx(below[1] - below[0], rel=1e-3)
        assert "accuracy" in app.go("sweep").text("sweep.heading")
    else:
        assert "density" in app.text("band.misfit")
        assert "densities" in app.go("sweep").text("sweep.misfit")
    assert "in training" in family_of(app.go("data").workspace.analysis, "calls").summary()


@pytest.mark.parametrize("family", NUMBER_FAMILIES)
def test_lessons_projects_reports_and_notebooks_agree_with_the_model(qapp, visits, family, tmp_path):
    drain(save_project(with_family(visits, family), tmp_path / "saved.gnb"))
    project = drain(load_project(tmp_path / "saved.gnb"))
    assert project.settings == with_family(visits, family).settings
    analysis = drain(analyse(project.table, project.settings))
    expected = analysis.predictions.posterior[0, 1]

    state = {"tab": "explain", "settings": {"kinds": visits.settings.kinds, "numbers": {"family": family}}}
    step = Step("Ask", question="What is the posterior?", ask="explain.posterior[b]", state=state)
    page = pages(Lesson("Families", (step,)), project.table)[0]
    assert page.end[step.ask].value == pytest.approx(expected)
    for id in (step.ask, "features.posterior[b]"):
        assert calculation(page.end[id], page.end)[-1].quantity.id == id

    drain(write_report(project, analysis, tmp_path / "report.html"))
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert html.escape(page.end[step.ask].text) in report and "On its own, calls" in report
    run_notebook(project, tmp_path)


def worked_out(markup):
    """The value of a formula that has only numbers in it."""
    text = re.sub(r"\\text\{([^{}]*)\}", r"\1", markup).replace("−", "-").replace("×", "*")
    text = re.sub(r"ln ([\d.]+)", r"log(\1)", text.replace(r"\sqrt{2π}", "*(tau**0.5)"))
    text = re.sub(r"(\d+)!", r"factorial(\1)", text.replace(r"\frac{", "(ratio(").replace("}{", ")/("))
    depth, closed = [], ""
    # A fraction needs one bracket more than its braces give it.
    for token in re.findall(r"\(ratio\(|\)/\(|\\paren\{|.", text):
        if token in ("(ratio(", r"\paren{", "{"):
            depth.append("))" if token == "(ratio(" else ")")
            token = "((" if token == "(ratio(" else "("
        closed += depth.pop() if token == "}" else token
    closed = re.sub(r"\) *(?=\(|exp)", ")*", closed.replace("^", "**").replace("Φ", "cdf"))
    return eval(closed, vars(math) | {"cdf": NormalDist().cdf})


@pytest.mark.parametrize("family", sorted(set(NUMBER_FAMILIES) - {"kernel"}))
@pytest.mark.parametrize(
    "changes",
    [{}, {"band": 0.5}, {"convention": "weka"}, {"m_estimate": 2.0}, {"convention": "e1071", "alpha": 0.0}],
)
def test_a_filled_in_formula_works_out_to_the_factor(visits, family, changes):
    settings = replace(with_family(visits, family).settings, **changes)
    analysis = drain(analyse(visits.table, settings))
    told, model = family_of(analysis, "calls"), analysis.model
    logs = model.contributions(model.encode({"calls": [4.0]}))[0, 0]
    (factor,) = told.factors(told.read("4"), logs)
    assert factor.contribution == pytest.approx(logs)
    for k in (0, 1):
        assert worked_out(factor.formula(k).partition(" = ")[2]) == pytest.approx(
            np.exp(factor.log[k]), rel=5e-3
        )


def test_e1071_s_least_and_the_m_estimate_are_exact_fractions():
    table = Project.for_example("date").table
    for changes in ({"convention": "e1071", "alpha": 0.0}, {"m_estimate": 1.0}):
        analysis = drain(analyse(table, replace(Project.for_example("date").settings, **changes)))
        levels = analysis.model.likelihoods[analysis.model.names[0]]
        assert not levels.counts.all()
        exact = [[Share.of(levels, i).exact(k) for k in (0, 1)] for i in range(levels.outcomes)]
        assert np.array(exact, dtype=float) == pytest.approx(np.exp(levels.log_likelihood))
        assert max(it.denominator for row in exact for it in row) <= 1000
