"""Running a design on a simulated array."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

from ._arguments import Arguments, Array, scalars_among
from ._kernels import Kernel, listed
from ._library import accept, encode, native
from ._native import bytes_at
from ._programs import Instructions, container_program, host_program, peano_program, refuse
from ._source import Design, FilePath, read_source
from .compiler import Parameters, spelled
from .errors import raise_failure, warn_of
from .reports import Report

Tile = tuple[int, int]
_END = -1


@dataclass(frozen=True, eq=False)
class Result:
    """A launch that has ended well. `result[n]` is the array of argument `n`."""

    arrays: dict[int, Array] = field(repr=False)
    """The caller's own, and new ones for the arguments that were left out."""
    cycles: int
    """From the first instruction to the end of the last. Kernels' times are estimates."""
    report: Report

    def __getitem__(self, number: int) -> Array:
        """A negative number counts from the last array."""
        key = sorted(self.arrays)[number] if number < 0 else number
        if key not in self.arrays:
            raise IndexError(f"argument {number} is no array; those are {sorted(self.arrays)}")
        return self.arrays[key]

    def __iter__(self) -> Iterator[Array]:
        """The arrays in order, without the scalars between them."""
        return (self.arrays[number] for number in sorted(self.arrays))


class Session:
    """A design on a simulated array, which keeps its state between launches, and can pause in one.

    `kernels` are the sources or host objects of external functions, and `ExternalFunction`s. Without
    any file, `x.o` comes from `x.cc` beside the design. `kernel_flags` are `-D` and `-I` flags for
    those sources, and with `stub_kernels` external functions do nothing. With `peano`, Peano builds
    the cores and their kernels, as for an NPU, and they run as machine code.

    In place of a design, it takes an xclbin, a PDI or a full ELF from any compiler, as a path or as
    bytes. The first two need their instructions as `insts`: a path, bytes or an array. `symbols` are
    cores' ELFs, whose function names reports then use. A container declares no arguments, so a
    launch gives an array for each, and `parameters` are words of the scratchpad by their indices.

    `sequence`, `parameters`, `sanitize`, `schedule_seed` and `cycle_limit` are as the flags of
    `tessera run`. With `timeline`, every core and channel is recorded for `timeline()`.

    After a hang, a fault or an abandoned launch, the array can still be read, and the next launch
    gets a new one. Threads take turns at one session, and run at once in several.

    Raises `CompileError`.
    """

    def __init__(
        self,
        design: Design,
        *,
        kernels: Iterable[Kernel] = (),
        kernel_flags: Sequence[str] = (),
        stub_kernels: bool = False,
        peano: bool = False,
        insts: Instructions | None = None,
        symbols: Sequence[FilePath] = (),
        sequence: str | None = None,
        parameters: Parameters | None = None,
        sanitize: bool | None = None,
        schedule_seed: int | None = None,
        cycle_limit: int | None = None,
        timeline: bool = False,
        **keywords: Any,
    ) -> None:
        source, kernels = read_source(design, keywords), listed(kernels)
        settings = {
            "sequence": sequence,
            "parameters": spelled(parameters),
            "sanitize": sanitize,
            "schedule_seed": schedule_seed,
            "cycle_limit": cycle_limit,
            "timeline": timeline,
        }
        for_host_code = {"kernel_flags": kernel_flags, "stub_kernels": stub_kernels or None}
        if source.is_container:
            unused = for_host_code | {"kernels": kernels, "peano": peano or None} | keywords
            unused.pop("warnings", None)
            refuse(f"'{source.name}' is built already", unused)
            self._program = container_program(source, settings, insts, symbols)
        else:
            refuse("this is a design, and no container", {"insts": insts, "symbols": symbols})
            if peano:
                refuse("Peano builds the cores", for_host_code)
                self._program = peano_program(source, settings, kernels)
            else:
                self._program = host_program(source, settings, kernels, kernel_flags, stub_kernels)
        reply = json.loads(native().build_reply(self._program))
        self.diagnostics = accept(reply)
        """The compiler's warnings and notes."""
        self._declared = reply["arguments"]
        self._scalars = {int(n): v for n, v in (source.keywords.get("scalars") or {}).items()}
        self._has_timeline = timeline
        self._turn = threading.RLock()
        self._array = native().array(self._program)
        self._is_sound = True
        self._is_running = False
        # The library borrows these until the next launch starts.
        self._arguments: Arguments | None = None

    def launch(self, *arguments: object) -> Result:
        """Runs the sequence once, on the caller's arrays and with no copy of them.

        An argument that is `None` or left out gets a new array of zeros, of its declared type;
        `bf16` comes as its bits, in `uint16`. A read-only array is copied, and may not be written.

        Raises `HangError` or `FaultError`.
        """
        with self._turn:
            self.start(*arguments)
            return self.finish()

    def start(self, *arguments: object) -> None:
        """Begins a launch as `launch` does, and pauses before its first instruction."""
        given = Arguments(arguments, self._declared, self._scalars)
        with self._turn:
            array = self._array if self._is_sound else native().array(self._program)
            reply = json.loads(native().start(array, encode(given.described())))
            if reply["succeeded"]:
                self._array, self._arguments = array, given
                self._is_sound, self._is_running = False, True
            accept(reply)

    def run_until(self, stop: int | Callable[[], object]) -> Result | None:
        """Goes on to a cycle of the launch, or until a function returns something true.

        The function is asked after each cycle in which something happened, and may read the session
        and the arrays. Returns `None` for a pause, and the result if the launch ends first. After
        Ctrl-C the launch is paused too.
        """
        with self._turn:
            if not callable(stop):
                if stop < 0:
                    raise ValueError(f"cycles count from 0, so there is no cycle {stop}")
                return self._advance(stop)
            while (result := self._advance(0)) is None and not stop():
                pass
            return result

    def finish(self) -> Result:
        """Goes on to the end of the launch. Ctrl-C abandons it."""
        with self._turn:
            result = self._advance(_END)
            assert result is not None
            return result

    def _advance(self, until: int) -> Result | None:
        if not self._is_running or self._arguments is None:
            raise RuntimeError("no launch is under way; call start() first")
        self._is_running = until != _END
        reply = json.loads(native().advance(self._array, until))
        if reply is None:
            return None
        report = Report._of(reply)
        self._is_sound, self._is_running = report.status == "done", False
        raise_failure(report)
        self._arguments.check_read_only()
        for warning in report.warnings:
            warn_of(warning)
        return Result(self._arguments.arrays, reply["cycles"], report)

    @property
    def running(self) -> bool:
        """Whether a launch is paused."""
        return self._is_running

    @property
    def cycle(self) -> int:
        """How far the latest launch has come."""
        with self._turn:
            return int(native().cycle(self._array))

    def lock(self, which: str | Tile, number: int | None = None) -> int:
        """The value of a lock: by its name in `physical.mlir`, or by `(column, row)` and number."""
        with self._turn:
            return int(native().lock(self._array, _part(which, index=number)))

    def buffer(
        self,
        which: str | Tile,
        dtype: npt.DTypeLike = np.uint8,
        *,
        address: int | None = None,
        size: int | None = None,
    ) -> Array:
        """A view of a buffer: by its name, or by `(column, row)`, `address` and `size` in bytes.

        It follows the launch from pause to pause, and writing to it changes the tile's memory.
        """
        with self._turn:
            part = _part(which, index=address, bytes=size)
            start, length = json.loads(native().buffer(self._array, part))
            return np.frombuffer(bytes_at(start, length, self._array), dtype)

    def register(self, tile: Tile, offset: int) -> int:
        """The word at an offset in a tile, without the side effects of a read."""
        with self._turn:
            return int(native().peek(self._array, _part(tile, index=offset)))

    def timeline(self) -> str:
        """What each core and channel of this array has done, as JSON that Perfetto opens."""
        if not self._has_timeline:
            raise RuntimeError("nothing was recorded; make the session with timeline=True")
        with self._turn:
            return str(native().timeline(self._array), "utf-8", "replace")


def _part(which: str | Tile, **numbers: int | None) -> bytes:
    if isinstance(which, str):
        if any(number is not None for number in numbers.values()):
            raise TypeError("a name needs no number, address or size")
        return encode({"name": which})
    if None in numbers.values():
        raise TypeError("a tile needs a lock's number, or a buffer's address and size")
    column, row = which
    return encode({"column": column, "row": row} | numbers)


def run(design: Design, *arguments: object, **keywords: Any) -> Result:
    """Compiles a design and launches it once, as `tessera run` does.

    The arguments are those of `Session.launch`, where an integer gives a scalar its value. The
    keywords are those of `Session`.

    Raises `CompileError`, `HangError` or `FaultError`.
    """
    if scalars := scalars_among(arguments):
        keywords["scalars"] = scalars | dict(keywords.get("scalars") or {})
    return Session(design, **keywords).launch(*arguments)
