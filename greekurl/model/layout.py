"""Fill the records that `layout.pxd` describes. A value too large for its field is refused."""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcpy, memset

from greekurl.errors import DataError

if TYPE_CHECKING:  # the constants of layout.pxd, which a type checker cannot read

    def __getattr__(name: str) -> int: ...


SPECIAL_ENDINGS = ("<edge>", "<foreign>", "<number>", "<acronym>", "<other>")  # in the order of ENDING_EDGE and the rest
CLASS_NAMES = ("<none>", "<greek>", "<latin>", "<unknown>", "<place>", "<first name>", "<surname>", "<acronym>")
SETTING_NAMES = ("glued", "slug", "text")


def ticks(cost: float) -> int:
    """A cost in nats as one stored byte."""
    return max(0, min(255, round(cost * TICKS_PER_NAT)))


def checked(value: int, bits: int, what: str) -> int:
    if value >> bits:
        raise DataError(f"the model is too large: it has {value:,} {what}, and the format holds {2**bits - 1:,}")
    return value


def pack_record(fields: dict[str, int]) -> bytes:
    record = cython.declare(WordRecord)
    try:
        record = {"slots": 0, "subjects": 0, "backoff": 0, "in_greek": 0, "in_hosts": 0, **fields}
    except OverflowError as error:
        raise DataError(f"the model is too large: a word's record cannot hold {fields}") from error
    return cython.cast(cython.p_char, cython.address(record))[: cython.sizeof(WordRecord)]


def setting_names() -> dict[str, list[str]]:
    """The entries of `rules/search.toml` that the compiled code reads."""
    beams = cython.declare(Beams)
    inference = cython.declare(Inference)
    memset(cython.address(beams), 0, cython.sizeof(Beams))
    memset(cython.address(inference), 0, cython.sizeof(Inference))
    tables: dict[str, Any] = {"beams": beams, "inference": inference}
    return {table: list(fields) for table, fields in tables.items()}


def word_hash(letters: cython.p_const_uchar, length: cython.int, accent: cython.int, latin: cython.bint) -> uint32_t:
    """FNV-1a, with the high bits folded in, since a table uses the low ones."""
    mixed: uint32_t = 0x011C9DC5 ^ (2 * accent + latin) << 8
    for at in range(length):
        mixed = (mixed ^ letters[at]) * 0x01000193
    return mixed ^ mixed >> 15


def word_class(kind: int, traits: int) -> int:
    return class_of(kind, traits)


def pair_slot(first: uint32_t, second: uint32_t, size: uint32_t) -> tuple[uint32_t, uint32_t]:
    return slot_of_pair(first, second, size)


def hash_of(letters: bytes, accent: int, latin: bool) -> int:
    return word_hash(letters, min(len(letters), LONGEST_WORD), accent, latin)


def packed_edge(edge: Edge) -> bytes:
    return cython.cast(cython.p_char, cython.address(edge))[: cython.sizeof(Edge)]


def unpacked_edge(packed: bytes) -> Edge:
    edge: Edge = blank_edge(BOUNDARY, 0, 0)
    memcpy(
        cython.address(edge),
        cython.cast(cython.p_char, packed),
        min(cython.cast(cython.size_t, len(packed)), cython.sizeof(Edge)),
    )
    return edge


def moved_edge(packed: bytes, offset: cython.int) -> bytes:
    edge: Edge = unpacked_edge(packed)
    edge.start, edge.end = edge.start + offset, edge.end + offset
    return packed_edge(edge)


def pinned_edge(kind: int, start: int, end: int, record: bytes, letters: bytes, cost: float) -> bytes:
    edge: Edge = blank_edge(kind, start, end)
    if kind != NUMBER:
        memcpy(
            cython.address(edge.word),
            cython.cast(cython.p_char, record),
            min(cython.cast(cython.size_t, len(record)), cython.sizeof(WordRecord)),
        )
        edge.length = min(len(letters), LONGEST_WORD)
        memcpy(edge.letters, cython.cast(cython.p_char, letters), edge.length)
    edge.marks, edge.cost, edge.frequency = PINNED, cost, cost
    return packed_edge(edge)
