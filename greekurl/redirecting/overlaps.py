"""Which other pages a rule would catch, and how to keep it from them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from greekurl.urls.identity import Address

Parameter = tuple[bytes, bytes | None]  # by name and value, or by name alone
Excluded = tuple[Parameter, ...]
CACHED_SETS = 2048


def host_name(address: Address) -> str:
    """Without its port, which a server may not be told."""
    return address.host.partition(":")[0]


class SamePath:
    """The addresses of one path. A set of them is the bits of an integer, since a shop's facets share a few values among many."""

    def __init__(self, addresses: Iterable[Address]) -> None:
        self._parameters: list[Sequence[tuple[bytes, bytes]]] = []
        self._holders = defaultdict[Parameter | str, list[int]](list)  # of a parameter, or of a host
        for number, address in enumerate(addresses):
            self._parameters.append(parameters := address.parameters)
            parts: set[Parameter | str] = {host_name(address), *parameters, *((name, None) for name, _ in parameters)}
            for part in parts:
                self._holders[part].append(number)
        self._having = lru_cache(CACHED_SETS)(self._set_of)

    def _set_of(self, part: Parameter | str) -> int:
        bits = bytearray(len(self._parameters) // 8 + 1)
        for number in self._holders.get(part, ()):
            bits[number >> 3] |= 1 << (number & 7)
        return int.from_bytes(bits, "little")

    def guards(self, old: Address, tests_host: bool) -> tuple[bool, Excluded]:
        """Whether the rule for one of them must test its host, and one parameter of each other page that it would catch."""
        own, host = old.parameters, host_name(old)
        if any(len(self._holders[part]) == 1 for part in own) or (
            tests_host and len(self._holders[host]) == 1 and "" not in self._holders
        ):
            return tests_host, ()
        caught = (1 << len(self._parameters)) - 1
        for part in own:
            caught &= self._having(part)
        rivals = caught & (self._having(host) | self._having("")) if host else caught
        tests_host, names, excluded = tests_host or rivals != caught, {name for name, _ in own}, []
        while rivals:
            number = (rivals & -rivals).bit_length() - 1
            rivals ^= 1 << number
            if more := [pair for pair in self._parameters[number] if pair not in own]:
                excluded.append(more[0] if more[0][0] in names else (more[0][0], None))
                rivals &= ~self._having(excluded[-1])
        return tests_host, tuple(excluded)
