"""Runs the command line in this process, as a user would from a shell."""

import io
import shlex
import sys
from typing import NamedTuple

import pytest

from fullsteam.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(command, *typed):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setenv("COLUMNS", "100")
        patch.setattr(sys, "argv", ["fullsteam", *shlex.split(command)])
        patch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "stderr", err)
        main()
    return Ran(ended.value.code, *(s.buffer.getvalue().decode() for s in (out, err)))
