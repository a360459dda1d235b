"""The `aie.device` that is being emitted, and the base of all that is emitted into it."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from aie.ir import (
    DesignError,
    DesignTypeError,
    InsertionPoint,
    Location,
    Operation,
    Value,
    enclosing,
)
from aie.ir._value import is_data

if TYPE_CHECKING:
    from ._naming import Names
    from .device import Device
    from .task import SequenceTasks
    from .worker import Worker


@dataclass(eq=False)
class Scope:
    """One emission of one device. Parts remember it, so that they can serve another program."""

    device: Device
    names: Names
    worker: Worker | None = None  # The one whose function is being traced.
    tasks: SequenceTasks | None = None  # Those of the sequence that is being traced.

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        token = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(token)


_CURRENT: ContextVar[Scope | None] = ContextVar("scope", default=None)
_SERIALS = itertools.count()


def current_scope() -> Scope | None:
    return _CURRENT.get()


def tracing_worker(action: str) -> Worker:
    """The worker whose function is running. `action` needs one."""
    scope = _CURRENT.get()
    if scope is None or scope.worker is None:
        raise DesignError(f"{action} works only in the function of a Worker")
    return scope.worker


def tracing_sequence(action: str) -> SequenceTasks:
    """The tasks of the sequence whose function is running. `action` needs one."""
    scope = _CURRENT.get()
    if scope is None or scope.tasks is None:
        raise DesignError(f"{action} works only in the sequence function of a Runtime")
    return scope.tasks


def at_device_level() -> InsertionPoint:
    """Where a declaration goes: here, or ahead of the core or sequence that is being traced."""
    here = InsertionPoint.current
    device = enclosing("aie.device")
    op: Operation | None = here.block.owner
    while op is not None and op is not device:
        if op.parent is device:
            return InsertionPoint(op)
        op = op.parent
    return here


def gather(arguments: object) -> Iterator[Any]:
    """Everything in nested lists, tuples and dictionaries, in order."""
    if isinstance(arguments, dict):
        arguments = list(arguments.values())
    if isinstance(arguments, (list, tuple)):
        for argument in arguments:
            yield from gather(argument)
    else:
        yield arguments


class HoldsData:
    """Stands for numbers that only the running design has. Python's `==` would say False of them."""

    #: What to compare instead.
    _how_to_read: ClassVar[str]

    def __eq__(self, other: object) -> bool:
        if is_data(other) or (isinstance(other, Value) and not other.is_handle):
            self._refuse()
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def _truth_of_one_number(self) -> bool:
        """Outside a worker, `if` can only ask whether there is such a thing."""
        if (scope := _CURRENT.get()) is not None and scope.worker is not None:
            self._refuse()
        return True

    def _refuse(self) -> NoReturn:
        raise DesignTypeError(f"{self} has no content until the design runs; {self._how_to_read}")


class Part:
    """A piece of a design. It knows where the user made it, and is emitted once for each device."""

    kind: ClassVar[str]

    def __init__(self) -> None:
        self.location = Location.caller(named=True)
        self.variable: str | None = self.location.name
        self.holder: str | None = None  # Where the user was later seen to keep it.
        self._serial = next(_SERIALS)
        self._scope: Scope | None = None
        self._op: Any = None

    def __str__(self) -> str:
        label = self._label()
        return f"{self.kind} `{label}`" if label else f"the {self.kind}"

    def _label(self) -> str | None:
        return self.variable or self.holder

    def _place(self) -> Location:
        """Its location in the IR, from which reports take its name."""
        return self.location.named(self._label())

    def _cited(self) -> str:
        """For a message that stands at another line."""
        return f"{self} (made at {self.location})"

    def _emit(self, scope: Scope) -> Any:
        raise NotImplementedError

    def resolve(self, loc: Location | None = None, ip: InsertionPoint | None = None) -> None:
        """Emits the part, unless the device that is being resolved has it already."""
        scope = _CURRENT.get()
        if scope is None:
            raise DesignError(
                f"{self._cited()} is not resolved yet: it can be used only in the function of a "
                "Worker or a Runtime, which Program.resolve_program() calls"
            )
        if self._scope is not scope:
            with ip or at_device_level(), loc or self._place():
                self._op = self._emit(scope)
            self._scope = scope

    @property
    def op(self) -> Any:
        """The part in the IR, for calls to the placed API."""
        if self._op is None or _CURRENT.get() is not None:
            self.resolve()
        return self._op
