"""Running other programs, and talking to the user."""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]
Environment = Mapping[str, str]

# The command that the user typed, which starts each message.
speaker = "dev"


class DevError(Exception):
    """A failure that is shown as one message, without a traceback."""


def say(message: str) -> None:
    print(f"{speaker}: {message}", file=sys.stderr, flush=True)


def exit_status(action: Callable[[], int]) -> int:
    """That of `action`. A failure or an interruption becomes one message."""
    try:
        return action()
    except (DevError, OSError) as error:
        say(f"error: {error}")
        return 1
    except KeyboardInterrupt:
        say("interrupted; run the same command again to carry on")
        return 130


def restore_signals() -> None:
    """Python ignores these, and a program that replaces it would inherit that."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)


def show(command: Command) -> str:
    return shlex.join(map(str, command))


def attempt(
    command: Command, *, cwd: Path | None = None, env: Environment | None = None, capture: bool = False
) -> subprocess.CompletedProcess[str]:
    """Runs to the end, whatever the exit status. `env` adds to our own environment.

    Uncaptured output goes to standard error, so that `./dev run > file` holds only the program's.
    """
    try:
        return subprocess.run(
            command,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE if capture else 2,
            stderr=subprocess.PIPE if capture else None,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise DevError(f"cannot run {command[0]}: {error.strerror}") from error


def run(command: Command, *, cwd: Path | None = None, env: Environment | None = None) -> None:
    """Runs with its progress on the terminal, and raises if it fails."""
    status = attempt(command, cwd=cwd, env=env).returncode
    if status != 0:
        raise DevError(f"this command failed with status {status}:\n  {show(command)}")


def output(command: Command, *, cwd: Path | None = None, env: Environment | None = None) -> str:
    """Returns standard output, and raises with all that was printed if it fails."""
    done = attempt(command, cwd=cwd, env=env, capture=True)
    if done.returncode != 0:
        printed = (done.stdout + done.stderr).rstrip()
        raise DevError(f"this command failed with status {done.returncode}:\n  {show(command)}\n{printed}")
    return done.stdout
