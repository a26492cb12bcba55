"""The cache of compiled kernels only saves time: no fault in it may stop a run or change a number."""

import errno
import fcntl
import threading

import numpy as np
import pytest
from numba.core import caching, event

from sim.core import cache

MOST_TURNS = 20_000_000_000


def triple(number):
    return 3 * number


def wait_for(flag):
    turns = 0
    while flag[turns % 2] == 0 and turns < MOST_TURNS:
        flag[2 + turns % 3] += 1  # a store that might alias, so the flag is read on every turn
        turns += 1
    return turns


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda module: tmp_path / "cache")
    return tmp_path / "cache"


def compiles():
    """Whether a new process would have to compile the kernel. Either way, it must give the right value."""
    with event.install_recorder("numba:compile") as recorder:
        assert cache.cached(triple)(14) == 42
    assert not cache.compiling.is_set()
    return bool(recorder.buffer)


def test_a_kernel_is_compiled_once(folder):
    assert [compiles(), compiles()] == [True, False]


def one_bit_changed(content):
    middle = len(content) // 3
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("nbi", lambda content: b""),
        ("nbi", lambda content: content[: len(content) // 2]),
        ("nbc", lambda content: b""),
        ("nbc", lambda content: content[: len(content) // 2]),
        ("nbc", lambda content: bytes(len(content))),
        ("nbc", one_bit_changed),
    ],
)
def test_a_damaged_file_is_mended(folder, suffix, damage):
    compiles()
    (path,) = folder.rglob(f"*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def failing(code):
    def fail(*arguments):
        raise OSError(code, errno.errorcode[code])

    return fail


def test_a_full_disk(folder, monkeypatch):
    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", failing(errno.ENOSPC))
    assert [compiles(), compiles()] == [True, True]


def test_a_file_system_without_locks(folder, monkeypatch):
    monkeypatch.setattr(fcntl, "flock", failing(errno.ENOLCK))
    assert [compiles(), compiles()] == [True, False]


def test_a_folder_that_cannot_be_made_does_not_fall_back_to_pycache(folder):
    folder.write_text("a file is in the way")
    assert [compiles(), compiles()] == [True, True]


def test_another_thread_runs_while_a_kernel_does(folder):
    kernel, flag = cache.cached(wait_for), np.zeros(5, np.int64)
    kernel(np.ones(5, np.int64))

    def raise_flag_once_it_runs():
        while not flag[2]:
            pass
        flag[:2] = 1

    threading.Thread(target=raise_flag_once_it_runs, daemon=True).start()
    assert 0 < kernel(flag) < MOST_TURNS
