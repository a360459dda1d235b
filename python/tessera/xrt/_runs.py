"""Kernels and their launches."""

from typing import SupportsIndex

from ._buffers import bo
from ._devices import device, hw_context
from ._files import uuid
from ._handles import Constant, Handle, handle_of, native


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


# Quicker than calling the class.
_STATES = {state.value: state for state in ert_cmd_state}


class kernel(Handle):
    """`kernel(context, name)`, or with a context of its own: `kernel(device, uuid, name)`."""

    def __init__(self, owner: hw_context | device, *rest: uuid | str) -> None:
        match owner, rest:
            case hw_context() as context, (str(name),):
                pass
            case device() as npu, (uuid() as design, str(name)):
                context = hw_context(npu, design)
            case _:
                raise TypeError("expected kernel(context, name) or kernel(device, uuid, name)")
        self._handle = native.kernel(context._handle, name.encode())

    def get_name(self) -> str:
        return str(native.kernel_name(self._handle), "utf-8")

    def group_id(self, argument: int) -> int:
        return int(native.kernel_group(self._handle, argument))

    def __call__(self, *arguments: bo | SupportsIndex) -> "run":
        """Starts a run with these arguments."""
        launch = run(self)
        for index, value in enumerate(arguments):
            launch.set_arg(index, value)
        launch.start()
        return launch


class run(Handle):
    """A launch, which can be repeated. It has ended when `start` returns, so no wait times out."""

    def __init__(self, function: kernel) -> None:
        self._handle = native.run(handle_of(function, kernel))

    def set_arg(self, index: int, value: bo | SupportsIndex) -> None:
        if isinstance(value, bo):
            native.run_set_buffer(self._handle, index, value._handle)
        elif hasattr(value, "__index__"):
            native.run_set_number(self._handle, index, value)
        else:
            kind = type(value).__name__
            raise TypeError(f"argument {index} must be a bo or an integer, not {kind}")

    def start(self, *, quiet: bool = False, synced: bool = False) -> None:
        """XRT lacks the keywords.

        With `quiet`, a hang or a fault is left for `report` to tell. With `synced`, every buffer
        counts as synced to the device.
        """
        native.run_start(self._handle, quiet, synced)

    def state(self) -> ert_cmd_state:
        return _STATES[native.run_state(self._handle)]

    def wait(self, timeout_ms: int = 0) -> ert_cmd_state:
        return _STATES[native.run_state(self._handle)]

    def wait2(self, timeout: object = None) -> None:
        """Raises RuntimeError, with the report, unless the run completed."""
        native.run_check(self._handle)

    def report(self) -> str:
        """The last launch's hang or fault, and its warnings. XRT lacks this."""
        return str(native.run_report(self._handle), "utf-8", "replace")

    def get_ctrl_scratchpad_bo(self) -> bo:
        return bo._of(native.run_scratchpad(self._handle))


class runlist(Handle):
    """Runs of one context, made in order until one fails."""

    def __init__(self, context: hw_context) -> None:
        self._handle = native.list(handle_of(context, hw_context))

    def add(self, launch: run) -> None:
        native.list_add(self._handle, handle_of(launch, run))

    def reset(self) -> None:
        native.list_reset(self._handle)

    def execute(self) -> None:
        native.list_execute(self._handle)

    def state(self) -> ert_cmd_state:
        return _STATES[native.list_state(self._handle)]

    def wait(self, timeout: object = None) -> None:
        """Raises RuntimeError for the first run that did not complete."""
        native.list_check(self._handle)
