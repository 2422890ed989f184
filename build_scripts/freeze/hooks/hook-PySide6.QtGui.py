"""PyInstaller's own hook takes every plugin, and with them GTK, Qt Quick and Qt Network."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

from build_scripts.freeze.contents import is_wanted_plugin

hiddenimports, plugins, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in plugins if is_wanted_plugin(source)]
