"""Applies the theme to Qt's own widgets, through a palette and a style sheet."""

from functools import cache

from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from gnb_desktop.paths import RESOURCES
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import Theme, px


@cache
def _prepare() -> None:
    QApplication.setStyle("Fusion")
    for file in sorted((RESOURCES / "fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFont(str(file))


def apply_theme(chosen: Theme) -> None:
    _prepare()
    theme.use(chosen)
    QApplication.setFont(theme.font())
    QApplication.setPalette(_palette(chosen))
    # On the application, since only there does a new sheet clear the rules that Qt kept for dead widgets.
    app, sheet = QApplication.instance(), _style_sheet()
    if isinstance(app, QApplication) and app.styleSheet() != sheet:
        app.setStyleSheet(sheet)


def _palette(t: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(t.panel), QColor(t.paper))
    for colour, roles in (
        (t.paper, (role.Window, role.Base, role.ToolTipBase)),
        (t.panel, (role.AlternateBase, role.Button)),
        (t.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (t.muted, (role.PlaceholderText,)),
        (t.selection, (role.Highlight,)),
        (t.accent, (role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.tint(t.ink, 0.45))
    return palette


def _style_sheet() -> str:
    """Return the app's style sheet. A widget chooses its look with its `role` property."""
    t = theme.now()
    faint = theme.tint(t.ink, 0.45).name()
    mark = (RESOURCES / "marks").as_posix()
    shade = "dark" if QColor(t.paper).lightness() < 128 else "light"
    # Windows gives tables and menus fonts of their own, which only a style sheet overrules.
    families = ", ".join(f'"{family}"' for family in theme.SANS)
    return f"""
    QWidget {{ font-family: {families}; font-size: {px(theme.BODY)}px; }}
    [role="panel"], QMenuBar {{ background: {t.panel}; }}
    [role="card"] {{ background: {t.panel}; border-radius: {px(8)}px; }}
    [role="note"] {{ background: {t.note}; }}
    [role="bar"] {{ background: {t.paper}; border-bottom: 1px solid {t.line}; }}
    [role="clear"], QScrollArea {{ background: transparent; }}
    QLabel[role="heading"] {{ font-size: {px(20)}px; font-weight: bold; }}
    QLabel[role="number"] {{ font-size: {px(21)}px; font-weight: bold; }}
    QLabel[role="strong"] {{ font-weight: bold; }}
    QLabel[role="muted"] {{ color: {t.muted}; }}
    QLabel[role="small"] {{ color: {t.muted}; font-size: {px(12)}px; }}
    QLabel[role="bad"] {{ color: {t.bad}; }}
    QLabel:disabled {{ color: {faint}; }}
    QPushButton, QComboBox, QLineEdit, QPlainTextEdit {{ background: {t.paper}; color: {t.ink};
        border: 1px solid {t.line}; border-radius: {px(6)}px; padding: {px(5)}px {px(7)}px; }}
    QPushButton {{ padding: {px(5)}px {px(11)}px; }}
    QPushButton:hover, QComboBox:hover {{ border-color: {t.muted}; }}
    QPushButton:checked, QPushButton:pressed {{ background: {t.selection}; border-color: {t.accent}; }}
    QPushButton[role="primary"] {{ background: {t.accent}; color: {t.on_accent}; border-color: {t.accent}; }}
    QPushButton:focus, QComboBox:focus, QLineEdit:focus, QPlainTextEdit:focus {{
        border-color: {t.accent}; outline: none; }}
    QPushButton:focus {{ text-decoration: underline; }}
    QPushButton:disabled, QComboBox:disabled, QLineEdit:disabled {{ color: {faint};
        background: {t.panel}; border-color: {t.line}; }}
    QAbstractItemView QLineEdit, QAbstractItemView QComboBox {{ padding: 0 {px(3)}px; border-radius: 0; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down {{ border: none; width: {px(22)}px; }}
    QComboBox::down-arrow {{ image: url("{mark}/down-{shade}.svg"); width: {px(12)}px; height: {px(12)}px; }}
    QRadioButton, QCheckBox {{ spacing: {px(7)}px; padding: {px(2)}px 0; outline: none; }}
    QRadioButton:focus, QCheckBox:focus {{ background: {t.selection}; color: {t.ink}; }}
    QRadioButton::indicator, QCheckBox::indicator {{ width: {2 * px(7)}px; height: {2 * px(7)}px;
        border: 1px solid {t.muted}; background: {t.paper}; border-radius: {px(3)}px; }}
    QRadioButton::indicator {{ border-radius: {px(7) + 1}px; }}
    QRadioButton::indicator:checked, QCheckBox::indicator:checked {{ background: {t.accent};
        border-color: {t.accent}; image: url("{mark}/tick-{shade}.svg"); }}
    QRadioButton::indicator:checked {{ image: url("{mark}/dot-{shade}.svg"); }}
    QRadioButton::indicator:disabled, QCheckBox::indicator:disabled {{
        background: {t.panel}; border-color: {faint}; }}
    QRadioButton::indicator:checked:disabled, QCheckBox::indicator:checked:disabled {{ background: {faint}; }}
    QSlider {{ min-height: {px(22)}px; }}
    QSlider::groove:horizontal {{ height: {2 * px(2)}px; background: {t.line}; border-radius: {px(2)}px; }}
    QSlider::sub-page:horizontal {{ background: {t.accent}; border-radius: {px(2)}px; }}
    QSlider::sub-page:horizontal:disabled {{ background: {t.line}; }}
    QSlider::handle:horizontal {{ width: {2 * px(8) - 2}px; margin: -{px(8) - px(2)}px 0;
        border-radius: {px(8)}px; background: {t.paper}; border: 1px solid {t.muted}; }}
    QSlider::handle:horizontal:focus {{ background: {t.accent}; border-color: {t.accent}; }}
    QFileDialog #backButton {{ qproperty-arrowType: LeftArrow; }}
    QFileDialog #forwardButton {{ qproperty-arrowType: RightArrow; }}
    QFileDialog #toParentButton {{ qproperty-arrowType: UpArrow; }}
    QTabBar {{ outline: none; }}
    QTabBar::tab {{ color: {t.muted}; background: transparent; padding: {px(8)}px {px(15)}px;
        border: none; border-bottom: {px(3)}px solid transparent; }}
    QTabBar::tab:hover {{ color: {t.ink}; }}
    QTabBar::tab:selected {{ color: {t.ink}; border-bottom-color: {t.accent}; }}
    QTabBar::tab:focus {{ background: {t.selection}; }}
    QTableView {{ border: none; gridline-color: {t.panel}; }}
    QAbstractScrollArea::corner, QTableCornerButton::section {{ background: {t.paper}; border: none; }}
    QHeaderView::section {{ background: {t.paper}; color: {t.muted}; border: none;
        border-bottom: 1px solid {t.line}; padding: {px(4)}px {px(6)}px; }}
    QProgressBar {{ background: {t.line}; border: none; border-radius: {px(3)}px;
        min-height: {px(6)}px; max-height: {px(6)}px; }}
    QProgressBar::chunk {{ background: {t.accent}; border-radius: {px(3)}px; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: {px(12)}px; }}
    QScrollBar:horizontal {{ height: {px(12)}px; }}
    QScrollBar::handle {{ background: {faint}; border-radius: {px(3)}px; margin: {px(3)}px; }}
    QScrollBar::handle:vertical {{ min-height: {px(24)}px; }}
    QScrollBar::handle:horizontal {{ min-width: {px(24)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    """
