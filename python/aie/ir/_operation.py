"""Ops, the blocks and regions that hold them, and where the next op goes."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import TracebackType
from typing import IO, Any, ClassVar, Literal

from aie.ir import _printer, _value
from aie.ir._attributes import Attribute
from aie.ir._location import DesignError, Location
from aie.ir._types import Type, as_type

_TERMINATORS = {"aie.end", "func.return", "scf.yield"}

#: What to do about a value that is used outside the op that it was made in.
_ESCAPE_ADVICE = {
    "scf.for": (
        "loop",
        "carry it out with `range_(..., iter_args=[...])`, keep it in a buffer, "
        "or unroll the loop with Python's `range`",
    ),
    "scf.if": ("branch", "keep it in a buffer, or choose between values with `arith.select`"),
}


class Operation:
    """An op. Making one puts it at `ip`, by default the current insertion point."""

    IS_TERMINATOR: ClassVar[bool] = False

    def __init__(
        self,
        name: str,
        operands: Sequence[_value.Value] = (),
        results: Iterable[Type] = (),
        attributes: dict[str, Attribute] | None = None,
        *,
        regions: int = 0,
        successors: Sequence[Block] = (),
        loc: Location | None = None,
        ip: InsertionPoint | Literal[False] | None = None,
    ) -> None:
        self.name = name
        self.operands = list(operands)
        self.attributes = attributes or {}
        self.successors = successors
        self.location = loc or Location.caller()
        self.results = [_value.Value(type, self) for type in results]
        self.block: Block | None = None
        self._regions = [Region(self) for _ in range(regions)]
        if ip is not False:
            (ip or InsertionPoint.current).insert(self)

    @staticmethod
    def create(
        name: str,
        results: Iterable[Any] | None = None,
        operands: Iterable[Any] | None = None,
        attributes: Mapping[str, Attribute] | None = None,
        successors: Sequence[Block] | None = None,
        regions: int = 0,
        loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> Operation:
        """Any op that `aie-opt` knows, by its name and its generic form."""
        return Operation(
            name,
            [_value.as_value(operand) for operand in operands or ()],
            [as_type(type) for type in results or ()],
            dict(attributes or {}),
            regions=regions,
            successors=successors or (),
            loc=loc,
            ip=ip,
        )

    @property
    def operation(self) -> Operation:
        return self

    opview = operation

    @property
    def regions(self) -> list[Region]:
        return self._regions

    @property
    def parent(self) -> Operation | None:
        return None if self.block is None else self.block.owner

    @property
    def result(self) -> _value.Value:
        if len(self.results) != 1:
            raise DesignError(f"one value is needed, and '{self.name}' gives {len(self.results)}")
        return self.results[0]

    def walk(self) -> Iterator[Operation]:
        """This op and all that it holds, in the order of the text."""
        yield self
        for region in self.regions:
            for block in region.blocks:
                for op in block.operations:
                    yield from op.walk()

    def erase(self) -> None:
        if self.block is not None:
            self.block.operations[:] = [op for op in self.block.operations if op is not self]
            self.block = None

    def verify(self) -> bool:
        """Returns True, or raises `MLIRError`, for the whole module that holds this op."""
        if self.parent is None:
            raise DesignError(f"'{self.name}' is in no module, so it cannot be verified")
        return self.parent.verify()

    def get_asm(
        self, *, enable_debug_info: bool = False, print_generic_op_form: bool = False
    ) -> str:
        """The text, with locations if `enable_debug_info`. Only a module has a custom form."""
        return _printer.generic_form(self, enable_debug_info)

    def print(self, *, file: IO[str] | None = None, **options: bool) -> None:
        """Writes what `get_asm` gives."""
        (file or sys.stdout).write(self.get_asm(**options))

    def __str__(self) -> str:
        return self.get_asm()

    def __repr__(self) -> str:
        return f"<'{self.name}' of {self.location}>"

    def __bool__(self) -> bool:
        return all(result.is_handle or result for result in self.results)


class Region:
    def __init__(self, owner: Operation) -> None:
        self.owner = owner
        self.blocks = _Blocks(self)

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)


class _Blocks(list["Block"]):
    def __init__(self, region: Region) -> None:
        self._region = region

    def append(self, *argument_types: Any) -> Block:  # type: ignore[override]
        """Adds a new block and returns it, as in MLIR's bindings."""
        return Block(self._region, argument_types, len(self))


class Block:
    """A list of ops. `with block:` adds to it."""

    def __init__(self, region: Region, argument_types: Iterable[Any], position: int) -> None:
        self.region = region
        self.owner = region.owner
        self.arguments = [_value.Value(as_type(type), self) for type in argument_types]
        self.operations: list[Operation] = []
        self._end = InsertionPoint(self)
        region.blocks.insert(position, self)

    @staticmethod
    def create_at_start(parent: Region, arg_types: Iterable[Any] = ()) -> Block:
        return Block(parent, arg_types, 0)

    def create_after(self, *argument_types: Any) -> Block:
        return Block(self.region, argument_types, self.region.blocks.index(self) + 1)

    @property
    def terminator(self) -> Operation | None:
        for op in self.operations[-1:]:
            if op.IS_TERMINATOR or op.name in _TERMINATORS:
                return op
        return None

    def __iter__(self) -> Iterator[Operation]:
        return iter(self.operations)

    def __enter__(self) -> Block:
        self._end.__enter__()
        return self

    def __exit__(self, kind: type[BaseException] | None, *rest: Any) -> None:
        self._end.__exit__(kind, *rest)


class _Open(threading.local):
    def __init__(self) -> None:
        self.points: list[InsertionPoint] = []


_open = _Open()


class _Current:
    def __get__(self, instance: object, owner: type) -> InsertionPoint:
        if not _open.points:
            raise DesignError(
                "this makes an op, but no design is being built; call it inside a worker's or a "
                "runtime's function, or inside `with mlir_mod_ctx()`"
            )
        point = _open.points[-1]
        if point.left_at is not None:
            raise point.left_early_error()
        return point


class InsertionPoint:
    """The end of a block, or the place before an op. `with point:` makes it the current one."""

    current = _Current()

    def __init__(self, where: Block | Operation) -> None:
        block = where if isinstance(where, Block) else where.block
        if block is None:
            raise DesignError("nothing can go before an op that is in no block")
        self.block = block
        self.ref_operation = None if isinstance(where, Block) else where
        #: Where Python jumped out of the loop that this point fills.
        self.left_at: Location | None = None

    @staticmethod
    def at_block_begin(block: Block) -> InsertionPoint:
        return InsertionPoint(block.operations[0] if block.operations else block)

    @staticmethod
    def at_block_terminator(block: Block) -> InsertionPoint:
        return InsertionPoint(block if block.terminator is None else block.terminator)

    def insert(self, op: Operation) -> None:
        block = self.block
        for operand in op.operands:
            if operand.block is not block:
                _require_visible(operand, block, op.location)
        if self.ref_operation is not None:
            block.operations.insert(_position(self.ref_operation, block), op)
        elif (last := block.terminator) is not None:
            raise DesignError(
                f"'{op.name}' comes after the '{last.name}' of {last.location}, which ends the block",
                op.location,
            )
        else:
            block.operations.append(op)
        op.block = block

    def left_early_error(self) -> DesignError:
        loop = self.block.owner.location
        return DesignError(
            f"the `range_` loop of line {loop.line} is left early. Its body is traced once and then "
            "runs on the device, so `break` and `return` cannot end it; skip the rest with "
            "`with if_(condition):`, or use Python's `range`, which unrolls the loop",
            self.left_at or loop,
        )

    def __enter__(self) -> InsertionPoint:
        _open.points.append(self)
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None = None,
        error: BaseException | None = None,
        traceback: TracebackType | None = None,
    ) -> None:
        points = _open.points
        if self not in points:
            return  # A loop that an error has already unwound.
        innermost = points[-1]
        while points.pop() is not self:
            pass
        if innermost is not self and kind is None:
            raise innermost.left_early_error()


def enclosing(*names: str) -> Operation | None:
    """The nearest op of one of these names around the current insertion point."""
    op = _open.points[-1].block.owner if _open.points else None
    while op is not None and op.name not in names:
        op = op.parent
    return op


def _position(op: Operation, block: Block) -> int:
    # By identity, since tiles are equal by their coordinates; from the end, where most ops go.
    return next(i for i in reversed(range(len(block.operations))) if block.operations[i] is op)


def _require_visible(value: _value.Value, block: Block, use: Location) -> None:
    home = value.block
    if home is None:
        raise DesignError(f"this uses the value of {value.location}, whose op was erased", use)
    around: Block | None = block
    while around is not None:
        if around.region is home.region:
            return
        top, around = around.owner, around.owner.block
    holder = outermost = home.owner
    while outermost.parent is not None:
        outermost = outermost.parent
    if outermost is not top:
        raise DesignError(
            f"this uses a value of another design, made at {value.location}; make it anew for each",
            use,
        )
    kind, advice = _ESCAPE_ADVICE.get(
        holder.name, (f"'{holder.name}'", "pass data through a fifo or a buffer")
    )
    raise DesignError(
        f"this uses a value from line {value.location.line} outside the {kind} of "
        f"{holder.location}, and it exists only inside; {advice}",
        use,
    )
