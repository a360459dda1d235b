"""Symbols for parts that were given no name, and the names by which their user knows them."""

from __future__ import annotations

import collections
import itertools
import re
import threading
from collections.abc import Iterable, Iterator
from typing import ClassVar

from aie.ir import DesignError, DesignTypeError

from ._scope import Part


class _Counts(threading.local):
    """How many unnamed parts of each kind were made since the last program."""

    def __init__(self) -> None:
        self.made: collections.Counter[str] = collections.Counter()


_COUNTS = _Counts()


def start_next_program() -> None:
    _COUNTS.made.clear()


class NamedPart(Part):
    """A part with a symbol. Its program numbers it if the user gave none."""

    stem: ClassVar[str]
    # Keeps the variable's name apart from the kernels' globals, where the linker sees the symbol.
    alias_suffix: ClassVar[str] = ""

    def __init__(self, name: str | None, origin: tuple[NamedPart, str] | None = None) -> None:
        """With `origin`, the default name is that of another part and a suffix."""
        super().__init__()
        if name is not None and not isinstance(name, str):
            raise DesignTypeError(f"the name of a {self.kind} is a string, not {name!r}")
        self._given = name or None
        self._name = self._given
        self._origin = origin
        self._number = _COUNTS.made[self.stem]
        if self._given is None and origin is None:
            _COUNTS.made[self.stem] += 1

    @property
    def name(self) -> str:
        """The symbol in the IR."""
        # A name that the user has seen may be in their strings, so it is kept.
        if self._name is None:
            self._name = next(self._defaults(self._number))
        return self._name

    def _defaults(self, first: int = 0) -> Iterator[str]:
        if self._origin is None:
            return (f"{self.stem}{number}" for number in itertools.count(first))
        name = self._origin[0].name + self._origin[1]
        return itertools.chain([name], (f"{name}_{number}" for number in itertools.count(1)))

    def _label(self) -> str | None:
        own = self._given or super()._label()
        if own or self._origin is None:
            return own
        source = self._origin[0]._label()
        return source and source + self._origin[1]


class Names:
    """The symbols of one program."""

    def __init__(self) -> None:
        self._in_device: dict[str, NamedPart] = {}
        self._defaulted: dict[str, NamedPart] = {}

    def start_device(self, parts: Iterable[NamedPart]) -> None:
        """Names the parts: first those with a name to keep, then the others as they were made."""
        self._in_device = {}
        for part in sorted(parts, key=lambda p: (not p._given, not p._name, p._serial)):
            self.claim(part)

    def claim(self, part: NamedPart) -> str:
        if part._given:
            owner = self._in_device.setdefault(part._given, part)
            if owner is not part:
                raise DesignError(
                    f"{part} has the same name as {owner._cited()}; rename one", part.location
                )
            return part._given
        part._name = next(
            name
            for name in itertools.chain([part._name] if part._name else [], part._defaults())
            if self._in_device.get(name, part) is part and self._defaulted.get(name, part) is part
        )
        self._in_device[part._name] = self._defaulted[part._name] = part
        return part._name

    def aliases(self, symbols: set[str]) -> dict[str, str]:
        """What reports should call each default symbol. No alias is among `symbols`."""
        aliases: dict[str, str] = {}
        taken = set(symbols)
        for symbol, part in self._defaulted.items():
            words = "_".join(re.findall(r"\w+", part._label() or ""))
            if not words or not words.isascii() or words == symbol:
                continue
            alias = wanted = words + part.alias_suffix
            for number in itertools.count(1):
                if alias not in taken:
                    break
                alias = f"{wanted}_{number}"
            taken.add(alias)
            aliases[symbol] = alias
        return aliases
