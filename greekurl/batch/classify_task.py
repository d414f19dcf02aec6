"""`classify` as a task, row by row or pooled by site."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from greekurl.batch.pipeline import Batch, Encoder
from greekurl.batch.tasks import Record
from greekurl.batch.workers import map_chunks
from greekurl.classifying.classifier import Classifier
from greekurl.classifying.verdicts import Finding, Verdict
from greekurl.files.escaping import printable
from greekurl.files.rows import Row, Unreadable


def verdict_record(verdict: Verdict) -> Record:
    if verdict.error is not None:
        return {"url": verdict.url, "error": verdict.error}
    return {
        "url": verdict.url,
        "category": verdict.category,
        "scores": verdict.scores,
        "evidence": verdict.evidence,
        "iab": verdict.iab,
        "flags": verdict.flags,
        "source": verdict.source,
    }


def _findings(classifier: Classifier, rows: list[Row]) -> list[Finding | Verdict]:
    found = classifier.findings(str(row[0]) for row in rows)
    return [
        Verdict(str(url), error=url.cause) if isinstance(url, Unreadable) else one
        for (url, *_), one in zip(rows, found, strict=True)
    ]


class ClassifyTask:
    columns = ("category", "score", "scores", "evidence")
    later_columns = ("iab", "flags", "source")

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier

    def records(self, urls: Iterable[str]) -> Iterator[Record]:
        return map(verdict_record, self._classifier.classify_many(urls))

    def whole(self, urls: Sequence[str], format: str) -> None:
        return None

    def line(self, record: Record) -> str:
        category = record["category"]
        flags = f"\tflags: {', '.join(record['flags'])}" if record["flags"] else ""
        if not category:
            return "?" + flags
        return (
            f"{printable(category)}\t{record['scores'].get(category, 0):.2f}\t{printable(', '.join(record['evidence']))}{flags}"
        )

    def cells(self, record: Record) -> Sequence[object]:
        category, (evidence, iab, flags) = record["category"], (", ".join(record[name]) for name in ("evidence", "iab", "flags"))
        scores = ", ".join(f"{name} {score}" for name, score in record["scores"].items()) if category else ""
        return category, record["scores"].get(category), scores, evidence, iab, flags, record["source"]

    def fields(self, arrow: Any) -> list[tuple[str, Any]]:
        text = arrow.string()
        lists = [(name, arrow.list_(text)) for name in ("evidence", "iab", "flags")]
        return [("category", text), ("scores", arrow.map_(text, arrow.float64())), *lists, ("source", text)]

    def site_batches(self, encoder: Encoder, rows: Iterable[Row], workers: int) -> Iterator[Batch]:
        findings = chain.from_iterable(map_chunks(partial(_findings, self._classifier), rows, workers))
        return map_chunks(encoder.encode, map(verdict_record, self._classifier.pool(findings)), 1)
