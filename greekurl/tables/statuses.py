"""Whether a listed page answers, by a crawl's status code or a shop's publication status."""

import re
from collections.abc import Iterable

from greekurl.tables.columns import Column
from greekurl.text.letters import fold

STATUS_COLUMNS = (
    Column(("status code", "http status code", "http status", "statuscode", "response code", "sc-status"), False),
    Column(("status", "post status", "κατάσταση"), False),
    Column(("published", "published on online store", "active (0/1)", "active", "enabled", "δημοσιευμένο", "ενεργό"), False),
)
_FAILED = re.compile(r"(?!304)[345]\d\d\b")
_UNPUBLISHED = frozenset(
    [
        *"0 -1 false no οχι draft auto-draft pending private future trash archived disabled inactive unpublished".split(),
        *("προχειρο", "ανενεργο", "not found", "gone", "moved permanently"),
    ]
)


def is_answering(statuses: Iterable[str]) -> bool:
    """Of a row's cells under `STATUS_COLUMNS`. A page with no status is taken to answer."""
    return not any(_FAILED.match(cell) or fold(cell) in _UNPUBLISHED for cell in statuses if cell)
