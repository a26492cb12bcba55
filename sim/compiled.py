"""How kernels are compiled and cached.

numba's own cache notices edits to a function's file only, not to the helpers that it calls, so
the cache folder is keyed by all the source that a kernel could reach.
"""

import functools
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from sim.digests import PACKAGE, source_digest
from sim.locks import lock

Function = TypeVar("Function", bound=Callable[..., Any])
SHARED = ("cards.py", "compiled.py", "streams.py")


def inline(function: Function) -> Function:
    """A helper that is compiled into the kernels that call it."""
    return numba.njit(function, forceinline=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)


def kernel(function: Function) -> Function:
    """A compiled function that Python calls. One job compiles it; others wait, then load it."""
    folder = _cache_folder(function.__module__)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    dispatcher = numba.njit(function, cache=True, error_model="numpy", no_cfunc_wrapper=True)
    numba.config.CACHE_DIR = usual

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        signature = tuple(map(numba.typeof, arguments))
        if signature not in dispatcher.overloads:
            with lock(folder / f"{function.__module__}.{function.__name__}.lock"):
                dispatcher.compile(signature)
        return dispatcher(*arguments)

    return cast(Function, call)


@functools.cache
def _cache_folder(module: str) -> Path:
    family = PACKAGE.joinpath(*module.split(".")[1:3])  # sim.games.holdem.kernel lies in games/holdem
    sources = [*family.rglob("*.py"), *(PACKAGE / name for name in SHARED)]
    folder = _cache_root() / source_digest(sources)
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


@intrinsic
def high_product(typing_context: Any, left: Any, right: Any) -> Any:
    """The upper half of a 128-bit product, for which numba has no operator."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(*(builder.zext(argument, wide) for argument in arguments))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return types.uint64(types.uint64, types.uint64), generate


@intrinsic
def popcount(typing_context: Any, bits: Any) -> Any:
    """How many bits are set, for which numba has no function."""
    return types.int64(types.int64), lambda context, builder, signature, arguments: builder.ctpop(
        arguments[0]
    )
