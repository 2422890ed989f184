import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Tests look the same with or without a screen, and never take the keyboard from whoever runs them.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """Public files whose licences do not let the project carry them."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the folder of real data files is absent")
    return folder
