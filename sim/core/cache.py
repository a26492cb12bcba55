"""The cache of compiled kernels. It only saves time, so on any fault a kernel is compiled without it.

numba's own cache notices edits to a function's file only, not to the helpers that it calls, so
the cache folder is keyed by all the source that a kernel could reach.
"""

import functools
import os
import pickle
import threading
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, serialize
from numba.core.runtime import rtsys

from sim.core.locks import lock
from sim.core.sources import reached_from, source_digest

compiling = threading.Event()  # set while a kernel is being compiled, for a progress display to tell


def cached(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    """The function, compiled on its first call. One job compiles it; others wait, then load it."""
    folder = cache_folder(function.__module__)  # now, while the source is what was imported
    # Without the GIL, another thread can show progress and answer Ctrl-C.
    dispatcher = numba.njit(function, nogil=True, **options)

    def compile_or_load(signature: Any) -> Any:
        with ExitStack() as stack:
            stack.callback(compiling.clear)
            with suppress(OSError, RuntimeError):  # numba's error for a folder that it cannot write to
                dispatcher._cache = _Cache(function)
                stack.enter_context(lock(folder / f"{function.__module__}.{function.__name__}.lock"))
            return type(dispatcher).compile(dispatcher, signature)

    dispatcher.compile = compile_or_load  # numba calls this only for argument types that are new
    return dispatcher


@functools.cache
def cache_folder(module: str) -> Path:
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("cardodds"))
    return root / source_digest(reached_from([module]))


class _Place(caching.InTreeCacheLocator):
    """Where a kernel's files lie. Copies of the same source share them."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self.folder = cache_folder(function.__module__) / function.__module__

    def get_cache_path(self) -> str:
        return str(self.folder)


class _Entries(caching.CompileResultCacheImpl):
    """Machine code with a checksum, since running damaged code could give wrong numbers."""

    # No other, for numba would fall back to __pycache__, where nothing notices an edited helper.
    _locator_classes = (_Place,)

    def reduce(self, compiled: Any) -> tuple[int, bytes]:
        content = serialize.dumps(super().reduce(compiled))
        return zlib.crc32(content), content

    def rebuild(self, context: Any, entry: tuple[int, bytes]) -> Any:
        checksum, content = entry
        if zlib.crc32(content) != checksum:
            raise ValueError("the entry is damaged")
        return super().rebuild(context, pickle.loads(content))


class _Cache(caching.FunctionCache):
    _impl_class = _Entries

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own method first imports all that compiling needs, which takes a third of a second.
        # Machine code needs only the symbols that these two lines define.
        import_module("numba.cpython.hashing")
        rtsys.initialize(context)
        try:
            found = self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            found = None
            with suppress(OSError):
                self.flush()  # so that what is compiled next replaces it
        if found is None:
            compiling.set()
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(signature, compiled)
