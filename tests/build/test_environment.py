import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from build_scripts.environment import PINS, ROOT, install_libraries, requirements
from build_scripts.pin import GROUPS


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
@pytest.mark.parametrize("python", ["3.11.0", "3.13.0"])
def test_every_requirement_has_a_pin_that_fits(system, python):
    where = {"sys_platform": system, "python_full_version": python}
    pins = [Requirement(line) for line in PINS.read_text().splitlines() if not line.startswith("#")]
    pinned = {
        pin.name: str(pin.specifier).removeprefix("==")
        for pin in pins
        if pin.marker is None or pin.marker.evaluate(where)
    }
    for wanted in map(Requirement, requirements(*GROUPS)):
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier


def test_every_group_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert set(project["dependency-groups"]) == set(GROUPS)


def test_dependencies_have_lower_bounds_and_leave_out_scikit_learn():
    for wanted in map(Requirement, requirements()):
        assert wanted.name != "scikit-learn"
        assert ">=" in {bound.operator for bound in wanted.specifier}, wanted


def test_missing_libraries_are_named_where_they_cannot_be_installed(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "linux")
    install_libraries({"libabsent.so.7": "libabsent7"})
    assert "libabsent.so.7" in capsys.readouterr().err


@pytest.mark.parametrize(("argument", "status"), [("--help", 0), ("frobnicate", 2)])
def test_dev_lists_its_commands_from_any_folder(argument, status, tmp_path):
    command = [sys.executable, ROOT / "build_scripts" / "dev.py", argument]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == status
    assert all(f"\n  {name} " in result.stdout for name in ("run", "test", "bundle", "bench"))
