"""What is said about a table and its columns: where it came from, and what was decided about it."""

from dataclasses import replace
from itertools import accumulate
from typing import Literal, TypeAlias

from gnb_desktop.bayes.inputs.columns import Kind
from gnb_desktop.data.column import Column
from gnb_desktop.data.examples import EXAMPLES
from gnb_desktop.data.kinds.reasons import why_ignored
from gnb_desktop.data.merging import Merging
from gnb_desktop.data.options import ReadOptions, separator_name
from gnb_desktop.data.table import Table
from gnb_desktop.messages import Notice
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.families import family_of
from gnb_desktop.study.state.settings import Settings
from gnb_desktop.wording import clipped, counted, listed, quoted

Role: TypeAlias = Kind | Literal["class"]
_CAPTION_LENGTH = 230
_MORE = "More under “notices” above."


def is_routine(notice: Notice) -> bool:
    """Return whether a notice is only about how the file is written, and so comes after the others."""
    return notice.id in ("encoding", "separator", "decimal-comma")


def describe_reading(options: ReadOptions) -> str:
    said = [
        options.sheet is not None and f"sheet {quoted(options.sheet)}",
        options.separator and f"separated by {separator_name(options.separator)}",
        options.header_row == 0 and "no header",
        options.header_row and f"header in row {options.header_row}",
        options.decimal == "," and "decimal comma",
        options.encoding,
    ]
    phrases = [phrase for phrase in said if isinstance(phrase, str)]
    return f"Read as: {', '.join(phrases)}." if phrases else ""


def caption(table: Table, settings: Settings) -> str:
    if table.example:
        return " ".join(EXAMPLES[table.example].description.split())
    said = [describe_reading(table.read_as)] if table.read_as else []
    if pixels := table.pixels:
        said.insert(0, f"Each row is a picture of {pixels.width} × {pixels.height} pixels.")
        if settings.numbers.family == "binary":
            said.insert(1, f"The model asks only whether a pixel is above {settings.numbers.threshold:g}.")
    said += [n.text for n in sorted(table.notices_for(settings.target, settings.kinds), key=is_routine)]
    if len(text := " ".join(said).strip()) <= _CAPTION_LENGTH:
        return text or "Any cell can be typed over, and any change undone."
    room = _CAPTION_LENGTH - len(_MORE)
    whole = [text for text in accumulate(said, "{} {}".format) if len(text) <= room and text]
    return f"{whole[-1].strip() if whole else clipped(text, room)} {_MORE}"


def credit(table: Table) -> str:
    if not table.example:
        return ""
    example = EXAMPLES[table.example]
    return f"Source: {example.credit}\nLicence: {example.licence}"


def role_of(column: Column, settings: Settings) -> Role:
    return "class" if column.name == settings.target else settings.chosen_kinds.get(column.name, column.kind)


def merging_choices(column: Column, settings: Settings) -> dict[Merging, str]:
    """Return the commands that would change which spellings of a column are one level."""
    choices: dict[Merging, str] = {}
    if role_of(column, settings) in ("category", "class"):
        if column.merged_spellings:
            choices["none"] = "Keep spellings apart"
        if column.merging == "none" and replace(column, merging="usual").merged_spellings:
            choices["usual"] = "Merge spellings"
        elif column.similar_levels:
            choices["all"] = "Merge similar levels"
    return choices


def describe_column(column: Column, settings: Settings, analysis: Analysis | None) -> str:
    role = role_of(column, settings)
    if column.name == settings.weights:
        return "The weights: each row counts as this many rows."
    if column.name in settings.test_where:
        return f"Picks the test rows: those with {listed(settings.test_where[column.name])}."
    if role == "ignore":
        return why_ignored(column)
    if analysis is None:
        return ""
    if role == "class":
        return f"{counted(len(analysis.classes), 'class', 'classes')}: {listed(analysis.classes)}"
    if column.name not in analysis.model.likelihoods:
        return "Left out: it does not vary among the training rows."
    return family_of(analysis, column.name).summary()
