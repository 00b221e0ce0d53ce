"""Rows of cells from an .xlsx workbook. The browser fetches openpyxl only when one arrives."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from simcore.base.errors import InputError, Place
from simcore.base.limits import MAX_FILE_BYTES, MAX_LINES
from simcore.base.text import check_size
from simcore.files.numbers import number_text
from simcore.files.rows import Row, row_of, within_limit

_MOST_SHEETS = 50
_SAVE_AGAIN = "Save it again as .xlsx or as CSV."
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")


def workbook_sheets(data: bytes, name: str) -> list[list[Row]]:
    """The rows of each visible sheet, starting with the one that was open when it was saved."""
    check_size(len(data), name)
    try:
        import openpyxl
    except ImportError:
        fix = "Save the sheet as CSV, or copy its cells and paste them."
        raise InputError("the reader for .xlsx is not at hand", fix, Place(name)) from None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
                fix = f"The limit is {MAX_FILE_BYTES // 2**20} MB. Save the one sheet as CSV."
                raise InputError("the workbook is too large when unpacked", fix, Place(name))
            data = _transitional(archive) or data
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
                for computed in (True, False)
            )
            sheets = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
            if not sheets:
                raise InputError("the workbook has no sheet of cells", _SAVE_AGAIN, Place(name))
            sheets.sort(key=lambda sheet: sheet is not values.active)
            return [
                within_limit(_rows(sheet, formulas[sheet.title], name), name)
                for sheet in sheets[:_MOST_SHEETS]
            ]
    except InputError:
        raise
    except Exception:  # A damaged archive can fail anywhere in zipfile, expat or openpyxl.
        cause = "this is not an .xlsx workbook, or it is damaged"
        raise InputError(cause, _SAVE_AGAIN, Place(name)) from None


def _transitional(archive: zipfile.ZipFile) -> bytes | None:
    """Excel's "Strict Open XML" has other namespaces, in which openpyxl would find no sheet."""
    if not _STRICT.search(archive.read("_rels/.rels")):
        return None
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as usual:
        for part in archive.namelist():
            content = _STRICT.sub(
                rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(part)
            )
            usual.writestr(part, content)
    return saved.getvalue()


def _rows(values: Any, formulas: Any, name: str) -> Iterator[Row]:
    # Some programs state a sheet's size wrongly, and openpyxl would believe them.
    values.reset_dimensions()
    formulas.reset_dimensions()
    rows = zip(values.iter_rows(), formulas.iter_rows(), strict=True)
    for line, (computed, typed) in enumerate(islice(rows, MAX_LINES), 1):
        cells = [_text(*pair) for pair in zip(computed, typed, strict=True)]
        if "".join(cells).strip(" -\xa0"):
            yield row_of(cells, name, line)


def _text(computed: Any, typed: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = computed.value
    if value is None and computed.data_type == "n":
        value = typed.value  # A formula that was never worked out must not pass for a blank.
    if isinstance(value, float):
        return number_text(value)
    return "" if value is None else unescape(str(value))
