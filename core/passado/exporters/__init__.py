"""The fight log, written out: one `Report`, and a writer for each format."""

from passado.exporters.data import to_csv, to_json
from passado.exporters.page import to_html
from passado.exporters.prose import to_markdown, to_text
from passado.exporters.report import Report, build_report
from passado.exporters.writing import write_export

__all__ = [
    "Report",
    "build_report",
    "to_csv",
    "to_html",
    "to_json",
    "to_markdown",
    "to_text",
    "write_export",
]
