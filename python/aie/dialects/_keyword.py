"""The base of the dialects' enums."""

from __future__ import annotations

from enum import EnumMeta, IntEnum
from typing import Any

from aie._eras.moved import MEMBERS


class _WithOlderMembers(EnumMeta):
    def __getattr__(cls, name: str) -> Any:
        members = vars(cls).get("_member_map_", {})
        current = MEMBERS.get(f"{cls.__name__}.{name}", name)
        if current in members:
            return members[current]
        if name.startswith("_"):
            raise AttributeError(name)
        from aie._lacking import nearest

        advice = nearest(name, members) or f"it has {', '.join(members)}"
        raise AttributeError(f"{cls.__name__} has no '{name}'; {advice}")


class Keyword(IntEnum, metaclass=_WithOlderMembers):
    """An enum whose members print as their names."""

    def __str__(self) -> str:
        return self.name
