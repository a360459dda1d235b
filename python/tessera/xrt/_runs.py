"""Kernels and their launches."""

import datetime
import math
from typing import SupportsIndex

from ._buffers import bo
from ._devices import device, hw_context
from ._files import uuid
from ._handles import Constant, Handle, handle_of, in_order, native


class ert_cmd_state(Constant):
    ERT_CMD_STATE_NEW = 1
    ERT_CMD_STATE_QUEUED = 2
    ERT_CMD_STATE_RUNNING = 3
    ERT_CMD_STATE_COMPLETED = 4
    ERT_CMD_STATE_ERROR = 5
    ERT_CMD_STATE_ABORT = 6
    ERT_CMD_STATE_SUBMITTED = 7
    ERT_CMD_STATE_TIMEOUT = 8
    ERT_CMD_STATE_NORESPONSE = 9
    ERT_CMD_STATE_SKERROR = 10
    ERT_CMD_STATE_SKCRASHED = 11


class cv_status(Constant):
    no_timeout = 0
    timeout = 1


#: Milliseconds, or a duration. 0 is no limit.
Timeout = float | datetime.timedelta


def _milliseconds(timeout: Timeout) -> int:
    if isinstance(timeout, datetime.timedelta):
        timeout /= datetime.timedelta(milliseconds=1)
    return math.ceil(timeout)


# Quicker than calling the class.
_STATES = {state.value: state for state in ert_cmd_state}


class kernel(Handle):
    """`kernel(context, name)`, or with a context of its own: `kernel(device, uuid, name)`."""

    class cu_access_mode(Constant):
        exclusive = 0
        shared = 1
        none = 2

    exclusive, shared, none = cu_access_mode.__members__.values()

    def __init__(self, *given: object, **named: object) -> None:
        match in_order(given, named, "hw_context", "device", "uuid", "name", "mode"):
            case hw_context() as context, str(name):
                pass
            case device() as npu, uuid() as design, str(name), *mode if len(mode) < 2:
                is_alone = mode == [self.exclusive]
                context = hw_context(
                    npu, design, hw_context.exclusive if is_alone else hw_context.shared
                )
            case _:
                raise TypeError("expected kernel(context, name) or kernel(device, uuid, name)")
        self._handle = native.kernel(context._handle, name.encode())

    def get_name(self) -> str:
        return str(native.kernel_name(self._handle), "utf-8")

    def group_id(self, argument: int) -> int:
        return int(native.kernel_group(self._handle, argument))

    def __call__(self, *arguments: bo | SupportsIndex | None) -> "run":
        """Starts a run with these arguments."""
        launch = run(self)
        for index, value in enumerate(arguments):
            launch.set_arg(index, value)
        launch.start()
        return launch


class run(Handle):
    """A launch, which can be repeated. It goes on in the background."""

    def __init__(self, function: kernel) -> None:
        self._handle = native.run(handle_of(function, kernel))

    def set_arg(self, index: int, value: bo | SupportsIndex | None) -> None:
        """None is no buffer, as for instructions that come from an ELF."""
        if value is None:
            native.run_set_number(self._handle, index, 0)
        elif isinstance(value, bo):
            native.run_set_buffer(self._handle, index, value._handle)
        elif hasattr(value, "__index__"):
            native.run_set_number(self._handle, index, value)
        else:
            kind = type(value).__name__
            raise TypeError(f"argument {index} must be a bo or an integer, not {kind}")

    def start(self) -> None:
        """Returns at once."""
        native.run_start(self._handle)

    def execute(self) -> ert_cmd_state:
        """Starts and waits, with no need of syncs, and leaves a failure for `report` to tell.

        XRT lacks this.
        """
        return _STATES[native.run_execute(self._handle)]

    def abort(self) -> ert_cmd_state:
        return _STATES[native.run_abort(self._handle)]

    def state(self) -> ert_cmd_state:
        return _STATES[native.run_state(self._handle)]

    def wait(self, timeout_ms: Timeout = 0) -> ert_cmd_state:
        """If the time runs out, this gives ERT_CMD_STATE_TIMEOUT and the run goes on."""
        return _STATES[native.run_wait(self._handle, _milliseconds(timeout_ms))]

    def wait2(self, timeout: Timeout | None = None) -> cv_status | None:
        """Raises RuntimeError, with the report, if the run ends without completing."""
        status = cv_status(native.run_check(self._handle, _milliseconds(timeout or 0)))
        return None if timeout is None else status

    def report(self) -> str:
        """The last launch's hang or fault, and its warnings. XRT lacks this."""
        return str(native.run_report(self._handle), "utf-8", "replace")

    def get_ctrl_scratchpad_bo(self) -> bo:
        return bo._of(native.run_scratchpad(self._handle))


_Run = run


class runlist(Handle):
    """Runs of one context, made in order until one fails."""

    def __init__(self, hwctx: hw_context | None = None) -> None:
        is_empty = hwctx is None
        self._handle = (
            native.list_empty() if is_empty else native.list(handle_of(hwctx, hw_context))
        )

    def add(self, run: _Run) -> None:
        native.list_add(self._handle, handle_of(run, _Run))

    def reset(self) -> None:
        native.list_reset(self._handle)

    def execute(self) -> None:
        native.list_execute(self._handle)

    def state(self) -> ert_cmd_state:
        return _STATES[native.list_state(self._handle)]

    def wait(self, timeout: Timeout | None = None) -> cv_status | None:
        """Raises RuntimeError for the first run that ends without completing."""
        status = cv_status(native.list_check(self._handle, _milliseconds(timeout or 0)))
        return None if timeout is None else status
