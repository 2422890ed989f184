"""Writing a made-up table in each format that the app reads."""

import zipfile
from collections.abc import Callable
from pathlib import Path

import pandas as pd


def _is_number(column: pd.Series) -> bool:
    return column.dtype.kind == "f"


def _arff(frame: pd.DataFrame, path: Path) -> None:
    lines = ["@relation survey"]
    for name, column in frame.items():
        kind = "numeric" if _is_number(column) else "{" + ",".join(column.dropna().unique()) + "}"
        lines.append(f"@attribute {name} {kind}")
    lines += ["@data", frame.to_csv(header=False, index=False, na_rep="?", lineterminator="\n")]
    path.write_text("\n".join(lines), encoding="utf-8")


def _orange(frame: pd.DataFrame, path: Path) -> None:
    kinds = ["c" if _is_number(column) else "d" for _, column in frame.items()]
    head = map("\t".join, (frame.columns, kinds, [""] * (len(kinds) - 1) + ["class"]))
    rows = frame.to_csv(sep="\t", header=False, index=False, lineterminator="\n")
    path.write_text("\n".join([*head, rows]), encoding="utf-8")


def _ods(frame: pd.DataFrame, path: Path) -> None:
    def cell(value: str | float) -> str:
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        number = "" if pd.isna(value) else f' office:value-type="float" office:value="{value}"'
        return f"<table:table-cell{number}/>"

    lines = [frame.columns, *frame.to_numpy().tolist()]
    rows = "".join(f"<table:table-row>{''.join(map(cell, line))}</table:table-row>" for line in lines)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet", zipfile.ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Survey">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def _folder(frame: pd.DataFrame, path: Path) -> None:
    """A text file for each row, in its class's subfolder."""
    for number, (*cells, label) in enumerate(frame.to_numpy().tolist()):
        (path / label).mkdir(parents=True, exist_ok=True)
        (path / label / f"{number}.txt").write_text(" ".join(map(str, cells)), encoding="utf-8")


def _untidy(frame: pd.DataFrame, path: Path) -> None:
    """As a spreadsheet saves it in much of Europe, with a title above the header."""
    rows = frame.to_csv(sep=";", decimal=",", index=False, na_rep="N/A", lineterminator="\r\n")
    path.write_bytes(f"Enquête générale\r\n\r\n{rows}".encode("cp1252"))


# What each is called, its file's name, and how to write it.
FORMATS: dict[str, tuple[str, Callable[[pd.DataFrame, Path], object]]] = {
    "CSV": ("survey.csv", lambda frame, path: frame.to_csv(path, index=False)),
    "CSV with a title and decimal commas": ("untidy.csv", _untidy),
    "xlsx": ("survey.xlsx", lambda frame, path: frame.to_excel(path, index=False)),
    "ods": ("survey.ods", _ods),
    "ARFF": ("survey.arff", _arff),
    "Orange .tab": ("survey.tab", _orange),
    "JSON": ("survey.json", lambda frame, path: frame.to_json(path, orient="records")),
    "a folder of texts": ("texts", _folder),
}
