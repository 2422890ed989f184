"""Importing pyqtgraph imports all its widgets. The builds put blanks in place of the costliest."""

import sys
from types import ModuleType

_ITEMS = ("ROI", "ImageItem", "ColorBarItem", "GradientEditorItem", "HistogramLUTItem", "PColorMeshItem")
_WIDGETS = ("ColorMapWidget", "ColorMapMenu", "DataFilterWidget", "ScatterPlotWidget", "RemoteGraphicsView")
_WIDGETS += ("GradientWidget", "HistogramLUTWidget", "RawImageWidget", "SpinBox")
_WIDGETS += ("TableWidget", "TreeWidget", "DataTreeWidget", "DiffTreeWidget")

UNUSED = [
    "pyqtgraph.imageview",
    *(f"pyqtgraph.graphicsItems.{name}" for name in _ITEMS),
    *(f"pyqtgraph.widgets.{name}" for name in _WIDGETS),
]


def blank_unused() -> None:
    for name in UNUSED:
        sys.modules[name] = blank = ModuleType(name)
        # Each is named after its class, which pyqtgraph asks for.
        setattr(blank, name.rpartition(".")[2], None)
