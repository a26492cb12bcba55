"""The cache of compiled kernels.

numba's own cache notices edits to a function's file only, not to the helpers that it calls, so
the cache folder is keyed by all the source that a kernel could reach.
"""

import functools
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import platformdirs

from sim.core.locks import lock
from sim.core.sources import reached_from, source_digest


def cached(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    """The function, compiled on its first call. One job compiles it; others wait, then load it."""
    folder = cache_folder(function.__module__)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    dispatcher = numba.njit(function, cache=True, **options)
    numba.config.CACHE_DIR = usual

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        signature = tuple(map(numba.typeof, arguments))
        if signature not in dispatcher.overloads:
            with lock(folder / f"{function.__module__}.{function.__name__}.lock"):
                dispatcher.compile(signature)
        return dispatcher(*arguments)

    return call


@functools.cache
def cache_folder(module: str) -> Path:
    folder = _cache_root() / source_digest(reached_from([module]))
    folder.mkdir(exist_ok=True)
    return folder


@functools.cache
def _cache_root() -> Path:
    """The user's cache, or on a node without a writable home a folder for this process alone."""
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("cardodds"))
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        return Path(tempfile.mkdtemp(prefix="cardodds-"))
    return root
