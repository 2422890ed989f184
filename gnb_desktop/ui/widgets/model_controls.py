"""Settings that tabs offer too, next to the picture that they change."""

from gnb_desktop.ui.widgets.choices import Radios
from gnb_desktop.ui.widgets.controls import Controls
from gnb_desktop.ui.widgets.numbers import NumberSlider


def add_alpha(controls: Controls) -> NumberSlider:
    return controls.slider("settings.alpha", "Smoothing α", 0, 5, step=0.1, limits=(0, 1e9))


def add_text_model(controls: Controls) -> Radios:
    return controls.radios(
        "settings.text_model", "Words count by", {"counts": "how often", "presence": "presence"}
    )


def add_band_scale(controls: Controls) -> Radios:
    scales = {"shared": "one σ for all classes", "per-class": "each class’s own σ"}
    return controls.radios("settings.band_scale", "Band scale", scales)
