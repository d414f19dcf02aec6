"""Which of a file's tables to read. None that holds URLs is passed over in silence."""

from collections.abc import Mapping, Sequence

from greekurl.errors import InputError
from greekurl.tables.columns import Cells, find_header, fitness, plain_name
from greekurl.tables.rows import note
from greekurl.tables.source import InputOptions


def chosen_tables(name: str, heads: Mapping[str, Sequence[Cells]], options: InputOptions, joins: bool = True) -> list[str]:
    """The one that `options` name, or else the one that best fits the key, and if `joins` those with its header."""
    if options.sheet:
        wanted = plain_name(options.sheet)
        named = [
            title for title in heads if wanted in map(plain_name, (title, title.rpartition("/")[2], title.rpartition(".")[0]))
        ]
        numbered = list(heads)[int(wanted) - 1 :][:1] if wanted.isdecimal() and int(wanted) else []
        if not (named or numbered):
            raise InputError(f"{name} has no table {options.sheet!r}. Its tables are {', '.join(map(repr, heads))}")
        return named or numbered
    fits = {title: fit for title, head in heads.items() if (fit := fitness(head, options.column, options.key))}
    if not fits:
        return []
    best, headers = (
        max(fits, key=fits.__getitem__),
        {title: find_header(heads[title], options.column, options.key)[0] for title in fits},
    )
    chosen = [title for title in fits if title == best or (joins and headers[title] == headers[best])]
    if others := [title for title in fits if title not in chosen and (options.key.is_url or fits[title] == fits[best])]:
        read, unread = (", ".join(map(repr, titles[:10])) + " and more" * (len(titles) > 10) for titles in (chosen, others))
        note(f"{name}: {read} was read, and not {unread}; choose another table with --sheet")
    return chosen
