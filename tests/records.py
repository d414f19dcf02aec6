"""Write docs/records.md from the jobs' declarations: `python tests/records.py`."""

from pathlib import Path

from greekurl.jobs.audit import AUDITED
from greekurl.jobs.classify import SITE_VERDICT
from greekurl.jobs.extract import RESULT
from greekurl.jobs.match import ANSWER
from greekurl.jobs.redirects import REDIRECT

PAGE = Path(__file__).parent.parent / "docs/records.md"
SHAPES = {"extract": RESULT, "classify": SITE_VERDICT, "redirects": REDIRECT, "match": ANSWER, "audit": AUDITED}
PLACES = {"both": "all", "records": "JSON, Parquet", "cells": "CSV, workbook"}
OPENING = """# Records

Each command's fields, in order. `classify` has its last three only with `--by-site`. This page is written by `tests/records.py`.
"""


def page():
    lines = [OPENING]
    for name, shape in SHAPES.items():
        lines += [f"## {name}\n", "| field | in | meaning |", "| --- | --- | --- |"]
        lines += [*(f"| `{field.name}` | {PLACES[field.shown]} | {field.meaning} |" for field in shape.fields), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
