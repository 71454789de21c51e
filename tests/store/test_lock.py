import os
import signal
import subprocess
import sys

import pytest

from bot.store.errors import InUse
from bot.store.lock import is_locked
from bot.store.store import Store

# Holds the lock, and forks a worker that lives until its input ends.
HOLDER = """
import os, pathlib, sys
from bot.store.lock import Lock
lock = Lock(pathlib.Path(sys.argv[1]))
if not hasattr(os, "fork") or os.fork():
    print("held", flush=True)
sys.stdin.read()
"""


async def test_a_second_opener_is_refused_until_the_first_has_closed(tmp_path):
    first = await Store.open(path := tmp_path / "db")
    with pytest.raises(InUse, match="Another Gamenight process is using the database"):
        await Store.open(tmp_path / ".." / tmp_path.name / "db")
    await first.close()

    await (await Store.open(path)).close()


def test_the_lock_dies_with_a_killed_process_though_its_worker_lives_on(tmp_path):
    path, pipe = tmp_path / "db", subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", HOLDER, path], stdin=pipe, stdout=pipe) as holder:
        assert holder.stdout.readline().strip() == b"held"
        assert is_locked(path)
        os.kill(holder.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        holder.wait()

        assert not is_locked(path)
