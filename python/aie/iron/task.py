"""The host's transfers, and the groups that end them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from aie.dialects.aiex import dma_await_task, dma_free_task, dma_start_task, shim_dma_single_bd_task
from aie.ir import (
    DesignError,
    DesignTypeError,
    InsertionPoint,
    Location,
    MemRefType,
    Operation,
    as_value,
)

from ._scope import Part, tracing_sequence

if TYPE_CHECKING:
    from .dataflow.handle import ObjectFifoHandle


class Task:
    """A transfer that `fill` or `drain` has started. `range_` can carry it in `iter_args`."""

    def __init__(self, op: Any, handle: ObjectFifoHandle, wait: bool, location: Location) -> None:
        self.op = op
        self.location = location
        self._handle, self._wait = handle, wait
        self._block = InsertionPoint.current.block
        self._is_awaited = self._is_freed = False

    def __str__(self) -> str:
        return f"the {'fill' if self._handle.is_producer else 'drain'} of {self._handle.fifo}"

    def await_(self) -> None:
        """Waits for the transfer to end. It must have `wait=True`."""
        if not self._wait:
            raise DesignError(f"{self} (made at {self.location}) needs wait=True to be awaited")
        dma_await_task(self.op)
        self._is_awaited = True

    def free(self) -> None:
        """Lets later transfers reuse its descriptor."""
        dma_free_task(self.op)
        self._is_freed = True

    def carried_as(self, value: Any) -> Task:
        """The task that a loop's value stands for."""
        return Task(value, self._handle, self._wait, self.location)


class TaskGroup(Part):
    """Transfers that end together. Pass it as their `group`, then call `finish`."""

    kind = "task group"

    def __init__(self) -> None:
        super().__init__()
        self._tasks: list[Task] = []

    def finish(self) -> None:
        """Waits for the tasks that have `wait=True`, then frees them all."""
        tracing_sequence("finish()")
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            self._check_reach(task)
        # A report about a wait should point to the transfer that never ends.
        for task in tasks:
            if task._wait and not task._is_awaited:
                with task.location:
                    task.await_()
        for task in tasks:
            if not task._is_freed:
                task.free()

    def _check_reach(self, task: Task) -> None:
        inside: Operation | None = InsertionPoint.current.block.owner
        while inside is not None:
            if any(task._block in region.blocks for region in inside.regions):
                return
            inside = inside.parent
        raise DesignError(
            f"{task} starts inside a range_, an if_ or a configure(), and must end there: make a "
            "TaskGroup inside, and call its finish() inside",
            task.location,
        )


class SequenceTasks:
    """The tasks of the sequence that is being traced."""

    def __init__(self, is_strict: bool) -> None:
        self._is_strict = is_strict
        self._ungrouped = TaskGroup()
        self._groups: dict[TaskGroup, Task] = {}  # With the first task of each.

    def start(
        self,
        handle: ObjectFifoHandle,
        data: Any,
        tap: Any,
        wait: bool,
        group: TaskGroup | None,
        managed: bool,
        **descriptor: Any,
    ) -> Task:
        if group is not None and not (managed and isinstance(group, TaskGroup)):
            raise DesignError("group takes a TaskGroup, and only for a task that is managed")
        memory = as_value(data) if hasattr(data, "op") or hasattr(data, "owner") else None
        if memory is None or not isinstance(memory.type, MemRefType):
            raise DesignTypeError(
                f"a transfer of {handle.fifo} needs an array argument of the sequence, not "
                f"{type(data).__name__}; the Runtime passes one for each array type in its fn_args"
            )
        if tap is None and descriptor["sizes"] is None:
            descriptor |= _rest_of(memory.shape, descriptor)
        op = shim_dma_single_bd_task(handle.op, memory, tap=tap, issue_token=wait, **descriptor)
        dma_start_task(op)
        task = Task(op, handle, wait, Location.caller())
        if managed:
            group = group or self._ungrouped
            if group not in self._groups:
                group._tasks.clear()  # A program that failed may have left some.
                self._groups[group] = task
            group._tasks.append(task)
        return task

    def finish(self) -> None:
        """Ends the sequence."""
        named = [group for group in self._groups if group is not self._ungrouped]
        for group in named:
            if group._tasks:
                raise DesignError(
                    f"{group} is never finished after {group._tasks[0]} at "
                    f"{group._tasks[0].location}; call its finish()",
                    group.location,
                )
        if self._is_strict and named and self._ungrouped in self._groups:
            loose, other = self._groups[self._ungrouped], self._groups[named[0]]
            raise DesignError(
                f"{loose} has no group, while {other} at {other.location} has one. Give it a "
                "group, or pass strict_task_groups=False to end it with the sequence",
                loose.location,
            )
        self._ungrouped.finish()


def _rest_of(shape: tuple[int, ...], given: dict[str, Any]) -> dict[str, Any]:
    """The pattern of a transfer that states no sizes: the elements in order, from its offset."""
    if given["strides"] is not None:
        raise DesignError("strides need sizes")
    offset, length = given["offset"], given["transfer_len"]
    if offset is None and length is None and len(shape) == 2 and shape[0] > 1:
        return {"offset": 0, "sizes": [1, 1, *shape], "strides": [0, 0, shape[1], 1]}
    offset = 0 if offset is None else offset
    length = math.prod(shape) - offset if length is None else length
    return {"offset": offset, "sizes": [1, 1, 1, length], "strides": [0, 0, 0, 1]}
