"""The bases of op classes. A class lists its op's fields, and these turn arguments into them."""

from __future__ import annotations

import functools
import inspect
import re
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, ParamSpec, TypeVar

from aie.dialects._attribute_builders import BUILDERS, as_list, enum_builder
from aie.dialects._keyword import Keyword
from aie.ir import (
    Attribute,
    Block,
    DenseI32ArrayAttr,
    DesignError,
    DesignTypeError,
    InsertionPoint,
    Location,
    Operation,
    Region,
    Type,
    Value,
    as_type,
    as_value,
)
from aie.ir._arithmetic import as_integer_value
from aie.ir._types import INDEX, describe

_Parameters = ParamSpec("_Parameters")
_Op = TypeVar("_Op", bound="RegionOp")


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


class _Field:
    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, op: OpView, given: Any) -> None:
        raise AttributeError(f"`{self.name}` of '{op.name}' is fixed when the op is made")


class Operand(_Field):
    """One value, or with `count` "?" perhaps none, or with "*" a list. Numbers take `type`."""

    def __init__(self, type: Type | None = None, count: str = "1") -> None:
        self.type = type
        self.count = count

    def values(self, given: Any) -> list[Value]:
        if given is None and self.count != "1":
            return []
        return [self._value(each) for each in (as_list(given) if self.count == "*" else [given])]

    def _value(self, given: Any) -> Value:
        if self.type is None or self.type == INDEX:
            return as_value(given, self.type)
        return as_integer_value(given, self.type)

    def __get__(self, op: OpView, owner: type) -> Any:
        values = op.operand_groups[self.name]
        if self.count == "*":
            return values
        return values[0] if values else None


class Attr(_Field):
    """An attribute, of a kind in `BUILDERS` or an enum. `key` is its name in the IR."""

    def __init__(self, kind: str | type[Keyword], key: str | None = None) -> None:
        self._build = BUILDERS[kind] if isinstance(kind, str) else enum_builder(kind)
        self._key = key

    def store(self, attributes: dict[str, Attribute], given: Any) -> None:
        # Attributes that are also numbers or strings are made anew, in case their type differs.
        is_made = isinstance(given, Attribute) and not isinstance(given, (int, str))
        attribute = given if is_made or given is None else self._build(given)
        if attribute is None:
            attributes.pop(self._key or self.name, None)
        else:
            attributes[self._key or self.name] = attribute

    def __get__(self, op: OpView, owner: type) -> Any:
        return op.attributes.get(self._key or self.name)

    def __set__(self, op: OpView, given: Any) -> None:
        self.store(op.attributes, given)


class Successor(_Field):
    pass


class Body(_Field):
    """The op's region."""

    def __get__(self, op: OpView, owner: type) -> Region:
        return op.regions[0]


class _AsInMlir(type):
    """Takes the calls that MLIR's generated classes take."""

    RESULT: Type | None

    @property
    def __signature__(cls) -> inspect.Signature:
        """What `help()` shows, which would otherwise be the signature of `__call__`."""
        _, *parameters = inspect.signature(cls.__init__).parameters.values()  # type: ignore[misc]
        return inspect.Signature(parameters)

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        if args and isinstance(args[0], Type) and args[0] == cls.RESULT:
            args = args[1:]
        if "__init__" in vars(cls) and "OPERATION_NAME" in vars(cls):
            kwargs = {key if key.islower() else snake_case(key): v for key, v in kwargs.items()}
        try:
            return super().__call__(*args, **kwargs)
        except TypeError:
            _check_keywords(cls, kwargs)
            raise


def _check_keywords(op_class: Any, keywords: Iterable[str]) -> None:
    """Python's own error would name the generated class, which a program does not call."""
    from aie._lacking import nearest

    bases = (base for base in op_class.__mro__ if "__init__" in vars(base))
    parameters = [inspect.signature(base).parameters for base in bases if issubclass(base, OpView)]
    for keyword in keywords:
        if not any(keyword in names for names in parameters):
            advice = next(filter(None, (nearest(keyword, names) for names in parameters)), None)
            raise DesignTypeError(
                f"'{op_class.OPERATION_NAME}' has no `{keyword}`; "
                + (advice or "`help()` of the function lists what it takes")
            ) from None


class OpView(Operation, metaclass=_AsInMlir):
    OPERATION_NAME: ClassVar[str]
    #: The type of the result, where there is one and it is always the same.
    RESULT: ClassVar[Type | None] = None
    HAS_SEGMENTS: ClassVar[bool] = False

    def _build(self, arguments: dict[str, Any]) -> None:
        """Makes the op from the arguments of `__init__`. `result` is the type of an open result."""
        loc, ip = arguments["loc"], arguments["ip"]
        self.operand_groups: dict[str, list[Value]] = {}
        attributes: dict[str, Attribute] = {}
        successors: list[Block] = []
        fields = _fields_of(type(self))
        with ip or InsertionPoint.current, loc or Location.unknown():
            for field in fields:
                try:
                    if isinstance(field, Attr):
                        field.store(attributes, arguments[field.name])
                    elif isinstance(field, Operand):
                        self.operand_groups[field.name] = field.values(arguments[field.name])
                    elif isinstance(field, Successor):
                        successors.append(_as_block(arguments[field.name]))
                except (DesignError, DesignTypeError) as error:
                    raise error.about(f"`{field.name}` of '{self.OPERATION_NAME}'") from None
        groups = self.operand_groups.values()
        if self.HAS_SEGMENTS:
            attributes["operandSegmentSizes"] = DenseI32ArrayAttr(map(len, groups))
        result = as_type(arguments["result"]) if "result" in arguments else self.RESULT
        super().__init__(
            self.OPERATION_NAME,
            [value for group in groups for value in group],
            [] if result is None else [result],
            attributes,
            regions=sum(isinstance(field, Body) for field in fields),
            successors=successors,
            # Reports call a lock or a buffer that has no name by its variable.
            loc=loc or Location.caller(named=arguments.get("sym_name", "") is None),
            ip=ip,
        )


class RegionOp(OpView):
    """An op with a body. As a decorator it runs the function at once, to fill that body.

    The function gets the body's arguments, and before them its `Blocks` if it asks for one more.
    """

    NEEDS_END: ClassVar[bool] = True
    HAS_BLOCKS: ClassVar[bool] = True
    argument_types: tuple[Any, ...] = ()

    def __call__(self: _Op, function: Callable[..., object]) -> _Op:
        region = self.regions[0]
        if region.blocks:
            raise DesignError(f"the '{self.name}' of {self.location} has a body already")
        self.fill(region, function)
        return self

    def fill(self, region: Region, function: Callable[..., object]) -> None:
        entry = region.blocks.append(*self.argument_types)
        arguments: list[Any] = list(entry.arguments)
        if self.HAS_BLOCKS and _required_parameters(function) > len(arguments):
            arguments.insert(0, Blocks(region))
        with entry:
            function(*arguments)
            # Where there are more blocks, a missing `next_bd` is a mistake for the verifier.
            if self.NEEDS_END and len(region.blocks) == 1 and entry.terminator is None:
                Operation("aie.end", loc=self.location)


class Blocks:
    """The blocks of a region. `[0]` is the entry, and any other key adds a block when first used."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._blocks: dict[object, Block] = {
            0: region.blocks[0] if region.blocks else region.blocks.append()
        }

    def __getitem__(self, key: object) -> Block:
        if key not in self._blocks:
            self._blocks[key] = self._region.blocks.append()
        return self._blocks[key]

    def __enter__(self) -> Blocks:
        self._blocks[0].__enter__()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._blocks[0].__exit__(*exception)


def builder(op_class: Callable[_Parameters, Operation]) -> Callable[_Parameters, Any]:
    """The function for an op's class. It gives the result, or the op if that has none or a body."""

    @functools.wraps(op_class, updated=())
    def build(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> Any:
        op = op_class(*args, **kwargs)
        return op.results[0] if len(op.results) == 1 and not op.regions else op

    return build


def argument_types(decorator: str, given: Iterable[Any]) -> tuple[Type, ...]:
    """The types that a decorator is called with. Without the call, it would emit nothing."""
    if any(map(inspect.isfunction, given)):
        raise DesignTypeError(
            f"`@{decorator}` needs the types of its function's arguments, as in "
            f"`@{decorator}(np.ndarray[(16,), np.dtype[np.int32]])`, or `()` for none"
        )
    return tuple(map(as_type, given))


@functools.cache
def _fields_of(op_class: type) -> list[_Field]:
    declared = (vars(base).values() for base in reversed(op_class.__mro__))
    return [field for fields in declared for field in fields if isinstance(field, _Field)]


def _required_parameters(function: Callable[..., object]) -> int:
    parameters = inspect.signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)


def _as_block(given: object) -> Block:
    if not isinstance(given, Block):
        raise DesignTypeError(f"a block is needed, such as `block[1]`, not {describe(given)}")
    return given
