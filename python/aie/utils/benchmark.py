"""Times launches."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from aie.utils.hostruntime.hostruntime import KernelResult


@dataclass(frozen=True)
class Stats:
    """Times of several calls, in microseconds."""

    avg_us: float
    min_us: float
    max_us: float

    @classmethod
    def of(cls, nanoseconds: Sequence[int]) -> Stats:
        times = [each / 1000 for each in nanoseconds]
        return cls(sum(times) / len(times), min(times), max(times))

    def __str__(self) -> str:
        return f"{self.avg_us:.1f} / {self.min_us:.1f} / {self.max_us:.1f}"


@dataclass(frozen=True)
class BenchmarkResult:
    """`e2e` times whole calls, and `npu` their launches if the function returns those."""

    e2e: Stats
    npu: Stats | None
    is_simulated: bool = False


def run_iters(
    fn: Callable[..., Any], *args: Any, warmup: int = 0, iters: int = 1, **kwargs: Any
) -> BenchmarkResult:
    """Calls `fn(*args, **kwargs)` `warmup` times, and then times `iters` more calls."""
    if iters < 1 or warmup < 0:
        raise ValueError(f"iters is {iters} and warmup {warmup}; the least are 1 and 0")
    for _ in range(warmup):
        fn(*args, **kwargs)
    times, launches = [], []
    for _ in range(iters):
        start = time.perf_counter_ns()
        result = fn(*args, **kwargs)
        times.append(time.perf_counter_ns() - start)
        launch = result[-1] if isinstance(result, tuple) and result else result
        if isinstance(launch, KernelResult):
            launches.append(launch)
    return BenchmarkResult(
        Stats.of(times),
        Stats.of([launch.npu_time for launch in launches]) if launches else None,
        any(launch.is_simulated for launch in launches),
    )


def print_benchmark(result: BenchmarkResult) -> None:
    """Prints the average, least and greatest times."""
    if result.npu is not None:
        print(f"NPU time (avg/min/max us): {result.npu}")
    print(f"End-to-end (avg/min/max us): {result.e2e}")
    if result.is_simulated:
        print("These times are the simulator's, and say nothing of an NPU's.")
