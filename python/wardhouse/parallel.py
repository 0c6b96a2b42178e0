"""Run independent fits side by side."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock
from typing import TypeVar

from joblib import cpu_count
from threadpoolctl import threadpool_limits

T = TypeVar("T")
R = TypeVar("R")

_lock = Lock()
_holders: list[threadpool_limits] = []


def in_parallel(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Each job has one thread, so results do not depend on how many cores there are."""
    with one_blas_thread(), ThreadPoolExecutor(cpu_count()) as pool:
        return list(pool.map(function, items))


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, and tasks overlap, so only the last to leave lifts it."""
    with _lock:
        _holders.append(_holders[0] if _holders else threadpool_limits(1, user_api="blas"))
    try:
        yield
    finally:
        with _lock:
            limit = _holders.pop()
            if not _holders:
                limit.restore_original_limits()
