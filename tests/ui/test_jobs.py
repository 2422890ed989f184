import gc
import threading
import weakref

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QObject

from gnb_desktop.messages import InputError
from gnb_desktop.ui.state.collector import Collector
from gnb_desktop.ui.state.jobs import Jobs
from gnb_desktop.work import Progress
from tests.tables import numbers
from tests.threads import job_threads


@pytest.fixture
def jobs(qapp, monkeypatch):
    # The count is shared by the whole process, and so by whatever tests ran before.
    monkeypatch.setattr(Collector, "_running", 0)
    owner = QObject()
    runner = Jobs(owner)
    yield runner
    runner.shut_down()


def start(jobs, job, ends, key="key"):
    jobs.start(
        key,
        job,
        lambda result: ends.append(("done", result)),
        failed=lambda error: ends.append(("failed", str(error))),
        cancelled=lambda: ends.append(("cancelled", None)),
    )


def giving(result):
    yield Progress(0.5)
    if isinstance(result, Exception):
        raise result
    return result() if callable(result) else result


def endless():
    while True:
        yield Progress(0)


def test_a_job_runs_off_the_windows_thread(jobs):
    ends = []
    start(jobs, giving(threading.get_ident), ends)
    jobs.wait()
    assert ends[0][0] == "done" and ends[0][1] != threading.get_ident()


def test_a_newer_job_cancels_the_older_and_its_late_result_is_dropped(jobs):
    ends = []
    start(jobs, giving("old"), ends)
    jobs.running["key"].worker.future.result()
    start(jobs, giving("new"), ends)
    jobs.wait()
    assert ends == [("cancelled", None), ("done", "new")]


def test_bad_input_fails_the_job_once(jobs):
    ends = []
    start(jobs, giving(InputError("no rows")), ends)
    jobs.wait()
    assert ends == [("failed", "no rows")]


def test_a_bug_fails_the_job_and_is_not_swallowed(jobs, qtbot):
    ends = []
    with qtbot.captureExceptions() as raised:
        start(jobs, giving(KeyError("bug")), ends)
        jobs.wait()
    assert [end for end, _ in ends] == ["failed"] and raised[0][0] is KeyError


def test_shutting_down_ends_every_thread(jobs):
    ends, before = [], job_threads()
    for key in "ab":
        start(jobs, endless(), ends, key)
    assert len(job_threads() - before) == 2
    jobs.shut_down()
    assert ends == [("cancelled", None)] * 2
    assert job_threads() <= before


def test_a_job_that_is_asked_for_after_shutting_down_is_cancelled(jobs):
    ends, before = [], job_threads()
    jobs.shut_down()
    start(jobs, giving(1), ends)
    assert ends == [("cancelled", None)]
    assert job_threads() <= before and not jobs.busy


def test_jobs_one_after_another_share_one_thread_however_many_there_are(jobs):
    ends = []
    for key in "abc":
        start(jobs, endless(), [], key)
    for key, run in list(jobs.running.items()):
        jobs.cancel(key)
        run.worker.future.result()
    for _ in range(20):
        start(jobs, giving(threading.current_thread), ends)
        jobs.wait()
    assert len(ends) == 20 and len({thread for _, thread in ends}) == 1


@pytest.fixture
def large(launch):
    return launch(numbers(30_000, 6), "band")


def test_edits_to_a_large_table_are_fitted_in_the_background_and_build_on_each_other(large):
    workspace = large.workspace
    workspace.set({"settings.seed": 1}, "Seed")
    assert workspace.jobs.busy and workspace.analysis.settings.seed == workspace.project.settings.seed == 22
    workspace.set({"settings.test_size": 0.5}, "Size")
    workspace.set({"band.centre": 1.0}, "Centre")
    assert large.wait().text("summary.split") == "30,000 rows · 15,000 train / 15,000 test · seed 1"
    assert large.text("band.centre") == "1"
    assert large.menu("edit.undo").text("summary.split").endswith("seed 22")


def test_cancelling_a_fit_takes_back_only_its_settings(large):
    large.workspace.set({"settings.seed": 1}, "Seed")
    large.workspace.set({"bayes.prior": 0.12}, "Prior")
    large.workspace.cancel("fit")
    assert large.workspace.project.view.bayes.prior == 0.12
    large.type("band.centre", 1)
    assert large.text("summary.split").endswith("seed 22")


def test_settings_that_cannot_be_modelled_are_refused(large):
    large.workspace.set({"settings.target": "x1"}, "Class")
    assert "measurement" in large.wait().message
    assert large.workspace.latest.settings.target == "class" and not large.workspace.history.canUndo()


def test_a_job_may_end_while_another_ones_ending_asks_a_question(jobs):
    def ask(result):
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        ends.append(result)

    ends = []
    for key in "ab":
        jobs.start(key, giving(key), ask)
    for run in jobs.running.values():
        run.worker.future.result()
    jobs.wait()
    assert sorted(ends) == ["a", "b"]


def test_garbage_waits_for_the_event_loop(jobs, qtbot):
    dropped = QObject()
    dropped.cycle, alive = dropped, weakref.ref(dropped)
    del dropped
    many = [[] for _ in range(300_000)]
    assert many and alive() is not None
    qtbot.waitUntil(lambda: alive() is None)
    jobs.shut_down()
    assert gc.isenabled()
