"""The answers to a list of queries, in the order that an analyst wants and as a report for a client."""

import io
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from greekurl.matching.matcher import Answer
from greekurl.matching.reports import ReportPage, Rows, site_of
from greekurl.tables.listing import Listing
from greekurl.tables.wording import translated
from greekurl.tables.workbooks import Worksheet, open_workbook
from greekurl.urls.identity import readable

MOST_EXAMPLES = 3


def gaps(answers: Sequence[Answer], queries: Listing) -> list[int]:
    """The places of the unanswered queries: the weightiest topic first, and within it the weightiest query."""
    left, totals = [at for at, answer in enumerate(answers) if not answer.matches], defaultdict[str, float](float)
    for at in left:
        totals[answers[at].topic or ""] += queries.weight(at)
    return sorted(left, key=lambda at: (-totals[answers[at].topic or ""], answers[at].topic or "", -queries.weight(at)))


def contests(answers: Sequence[Answer], queries: Listing) -> list[int]:
    """The places of the queries whose two best pages are about as good, the weightiest first."""
    return sorted((at for at, answer in enumerate(answers) if answer.is_contested), key=lambda at: -queries.weight(at))


def _sections(answers: Sequence[Answer], queries: Listing, intents: dict[str, str]) -> dict[str, Rows]:
    """Each row ends in its weight."""
    left = [(answers[at], queries.weight(at)) for at in gaps(answers, queries)]
    topics = ((topic, list(own)) for topic, own in groupby(left, lambda gap: gap[0].topic))
    answered = sorted((at for at, answer in enumerate(answers) if answer.matches), key=lambda at: -queries.weight(at))
    return {
        "topics": [
            (topic, "\n".join(each.query for each, _ in own[:MOST_EXAMPLES]), sum(weight for _, weight in own))
            for topic, own in topics
            if topic
        ],
        "gaps": [
            (each.topic, each.query, intents.get(each.intent or ""), each.nearest and readable(each.nearest.url), weight)
            for each, weight in left
        ],
        "contests": [
            (answers[at].query, "\n".join(readable(match.url) for match in answers[at].matches[:2]), queries.weight(at))
            for at in contests(answers, queries)
        ],
        "answered": [
            (answers[at].query, readable((best := answers[at].matches[0]).url), best.score, queries.weight(at)) for at in answered
        ],
    }


def match_report(answers: Sequence[Answer], queries: Listing, pages: Listing, format: str, language: str) -> bytes:
    page = ReportPage("match_words.toml", language, site_of(pages))
    words, sections = page.words, _sections(answers, queries, page.words["intents"])
    weight = translated(queries.weight_name, words) or words["weight"]
    facts = [(words["queries"], len(answers)), (words["pages"], len(pages.rows))]
    facts += [(words["headings"][name], len(rows)) for name, rows in sections.items()]
    parts = [
        (words["headings"][name], words["advice"][name], rows, [*words["columns"][name], weight])
        for name, rows in sections.items()
    ]
    if format != "xlsx":
        return page.page(
            facts, (page.section(*part, is_open=name != "answered") for name, part in zip(sections, parts, strict=True))
        )
    with open_workbook(file := io.BytesIO()) as book:
        Worksheet(book, words["summary"], (page.title, ""), (44, 14)).add(facts)
        for heading, _, rows, columns in parts:
            Worksheet(book, heading, columns, (40, 50, 20, 50)).add(rows)
    return file.getvalue()
