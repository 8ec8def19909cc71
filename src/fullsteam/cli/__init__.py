"""The command line: a thin module for each command."""

import errno
import io
import os
import sys

import typer

from fullsteam.cli import (
    backup,
    balance,
    campaign,
    check,
    log,
    new,
    odds,
    play,
    resolve,
    review,
    rules,
    scenarios,
    serve,
    sim,
    sweep,
)
from fullsteam.cli.print import print_kit
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.schema import printable

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)

app = typer.Typer(
    help="Full Steam: the referee for tabletop vehicle battles.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    serve.serve,
    scenarios.scenarios,
    play.play,
    log.log,
    review.review,
    campaign.campaign,
    resolve.resolve,
    odds.odds,
    rules.rules,
    new.new,
    check.check,
    sim.sim,
    sweep.sweep,
    balance.balance,
    backup.backup,
):
    app.command()(command)
app.command("print")(print_kit)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Not Windows' local code page.
    try:
        _run()
    except (BadInput, Illegal) as error:
        sys.stderr.write(printable(f"{error}\n"))  # Here `print` names the command's module.
        sys.exit(2)


def _run() -> None:
    try:
        try:
            app(sys.argv[1:] or ["serve"], prog_name="fullsteam")
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        # Python would try the rest of the output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise BadInput(f"The output cannot be written: {error.strerror}.") from None
