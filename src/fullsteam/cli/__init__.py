"""The command line: a thin module for each command."""

import io
import sys

import typer

from fullsteam.cli import (
    balance,
    check,
    log,
    new,
    odds,
    play,
    resolve,
    rules,
    scenarios,
    serve,
    sim,
    sweep,
)
from fullsteam.cli.print import print_kit
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.schema import printable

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
    resolve.resolve,
    odds.odds,
    rules.rules,
    new.new,
    check.check,
    sim.sim,
    sweep.sweep,
    balance.balance,
):
    app.command()(command)
app.command("print")(print_kit)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(sys.argv[1:] or ["serve"], prog_name="fullsteam")
    except (BadInput, Illegal) as error:
        sys.stderr.write(printable(f"{error}\n"))  # Here `print` names the command's module.
        sys.exit(2)
