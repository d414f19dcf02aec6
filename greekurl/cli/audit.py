from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from greekurl.cli.listing import write_records
from greekurl.cli.options import chosen_format, decimal_option, file_options, format_option, model_options, output_option
from greekurl.cli.paths import EXISTING_FILE, OUTPUT_FILE
from greekurl.cli.progress import progress
from greekurl.extraction.extractor import Extractor
from greekurl.files.columns import META, TITLE, Column
from greekurl.files.escaping import printable
from greekurl.files.inputs import file_rows
from greekurl.files.numbers import parse_number
from greekurl.files.outputs import write_output
from greekurl.files.source import InputOptions
from greekurl.matching import auditing
from greekurl.matching.audit_report import Report

FORMATS = ("text", "jsonl", "json", "csv", "xlsx")


def _cells(record: dict[str, Any], kept: Sequence[str]) -> Iterator[Sequence[object]]:
    findings = "; ".join(f"{each.kind}: {each.detail}" for each in record["findings"])
    yield (
        record["url"],
        record["title"],
        findings or record.get("error"),
        record["suggested_slug"],
        *(record[name] for name in kept),
    )


def _line(record: dict[str, Any]) -> str:
    lines = [f"  {each.kind}: {each.detail}" for each in record["findings"]]
    lines += [
        f"  {name}: {record[key]}" for name, key in (("suggested", "suggested_slug"), ("error", "error")) if record.get(key)
    ]
    return "\n".join(map(printable, [record["url"], *lines])) if lines else ""


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--title-column", metavar="NAME", help="If it is not Title or Title 1.")
@click.option("--report", type=OUTPUT_FILE, help="Also write a report for a client: .html or .xlsx.")
@click.option("--weight", metavar="COLUMN", help="Order the report by this column, such as Clicks.")
@decimal_option
@click.option("--keep", metavar="COLUMN", multiple=True, help="Carry an input column to the output. May be repeated.")
@file_options
@output_option
@format_option(*FORMATS)
@model_options
def audit(
    file: Path,
    title_column: str | None,
    report: Path | None,
    weight: str | None,
    decimal: str | None,
    keep: tuple[str, ...],
    options: InputOptions,
    output: Path | None,
    format: str | None,
    extractor: Extractor,
) -> None:
    """Find the slugs that no longer fit their titles.

    FILE has URLs and titles, and perhaps meta keywords. As text, only the rows with a finding are shown.

    \b
    Example:
      greekurl audit crawl.csv --weight Clicks --report audit.html
    """
    format = chosen_format(format, output, FORMATS)
    if report and report.suffix.lower() not in (".html", ".htm", ".xlsx"):
        raise click.UsageError("--report writes .html or .xlsx")
    title = Column((title_column,) if title_column else TITLE.names, option="--title-column")
    wanted = (title, META, *(Column((name,)) for name in (*keep, *([weight] if weight else []))))
    rows = list(file_rows(file, options._replace(wanted=wanted)))
    weights = [parse_number(row[-1], decimal) for row in rows] if weight else []
    with progress("URLs", len(rows)) as advance:
        results = auditing.audit(rows, extractor=extractor, progress=lambda: advance(1, ""))
    if report:
        written = Report(file.name, results, weights, weight or "")
        write_output(report, written.workbook() if report.suffix.lower() == ".xlsx" else written.page())
    kept = [f"input_{name}" if name in auditing.AuditRow.__struct_fields__ else name for name in keep]
    records = [
        {
            **{name: value for name, value in msgspec.structs.asdict(result).items() if name != "error" or value},
            **dict(zip(kept, row[3:], strict=False)),
        }
        for result, row in zip(results, rows, strict=True)
    ]
    write_records(
        records, format, output, ("url", "title", "findings", "suggested_slug", *kept), lambda each: _cells(each, kept), _line
    )
    counts = Counter(finding.kind for result in results for finding in result.findings)
    listed = "".join(f", {count:,} {kind}" for kind, count in counts.most_common())
    click.echo(
        f"greekurl: {sum(bool(result.findings) for result in results):,} of {len(results):,} pages have a finding{listed}",
        err=True,
    )
