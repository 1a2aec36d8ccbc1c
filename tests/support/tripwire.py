"""Runs a command that signals itself at a chosen step: just after an SQL statement, or just before a file operation.

python tripwire.py SIGNAL PATTERN COUNT ARGUMENT...
"""

import itertools
import os
import re
import signal
import sys
from pathlib import Path


def spawn_tripped(shop, signal_number, pattern, count, *args):
    """Returns once the process has met the `count`th step that matches, and so is dead or stopped."""
    process = shop.spawn(int(signal_number), pattern, count, *args, program=[sys.executable, "-P", Path(__file__)])
    state = os.waitid(os.P_PID, process.pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
    tripped = state.si_code in (os.CLD_KILLED, os.CLD_STOPPED) and state.si_status == signal_number
    assert tripped, f"No step {count} matched {pattern!r}: {process.communicate()}"
    return process


def main(signal_number, pattern, count, *args):
    from sqlalchemy import Engine, event

    from catalog_pipeline.cli.main import main as command

    matches = itertools.count(1)

    def step(description):
        if re.search(pattern, description) and next(matches) == int(count):
            signal.raise_signal(int(signal_number))

    event.listen(Engine, "after_cursor_execute", lambda _on, _cursor, statement, *_: step(statement))
    sys.addaudithook(lambda name, details: name in ("open", "os.rename") and step(f"{name} {details[0]}"))
    command(args)


if __name__ == "__main__":
    main(*sys.argv[1:])
