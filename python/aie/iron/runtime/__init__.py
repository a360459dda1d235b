"""What the host does at each launch."""

from ..scratchpad_parameter import sync_parameters
from ..task import Task, TaskGroup
from .data import RuntimeData
from .runtime import Runtime

__all__ = ["Runtime", "RuntimeData", "Task", "TaskGroup", "sync_parameters"]
