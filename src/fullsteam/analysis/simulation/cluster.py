"""The same batches on a Dask cluster, which plays a batch again if its worker dies."""

import asyncio
import logging
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from time import monotonic
from typing import Any, Final

from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.analysis.simulation.edition import edition
from fullsteam.analysis.simulation.records import Batch
from fullsteam.analysis.simulation.workers import MOMENT, Pending, Workers, WorkersLost
from fullsteam.engine.errors import BadInput, quoted

CONNECT_SECONDS = 5.0
DESERTED_SECONDS = 30.0  # How long a scheduler may be without workers.
DEFAULT_PORT: Final = 8786

_ADDRESS: Final = re.compile(r"(?:(tcp|tls)://)?([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?/?", re.I)


class Cluster(Workers):
    def __init__(self, address: str, ruleset: str) -> None:
        self._address = _in_full(address)
        self._errand = _errand(ruleset, edition(ruleset))
        self._client = _connect(self._address)
        self._manned_at = monotonic()
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def submit(self, fixture: Fixture, seeds: range) -> Pending:
        self._refuse_if_cut_off()
        with self._on_the_line():
            future = self._client.submit(self._errand, fixture.packed, seeds, pure=False)
        return partial(self._collect, future)

    def close(self) -> None:
        self._client.close()

    def _check_workers(self) -> None:
        while not self._threads():
            try:
                self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            except TimeoutError:
                raise BadInput(
                    f"--scheduler: {self._address} has no workers. "
                    f"Start some with: dask worker {self._address} --nworkers auto --nthreads 1"
                    f"\nThey need {_software(_ours())}, as this machine has."
                ) from None
        self.count = self._threads()
        _refuse(self._mismatches())  # First, for the errand is bytecode of this Python alone.
        complaints = self._client.run(self._errand, on_error="ignore")
        _refuse(text and f"the worker {name} {text}" for name, text in complaints.items())

    def _mismatches(self) -> list[str]:
        with self._on_the_line():
            workers = self._client.get_versions()["workers"]
        found = (_mismatch(f"the worker {name}", theirs) for name, theirs in workers.items())
        return [complaint for complaint in found if complaint]

    def _refuse_newcomers(self) -> None:
        """A worker with other software, joining in mid-run, is the likeliest cause of a failure."""
        if complaints := self._mismatches():
            raise WorkersLost(f"In mid-run, {complaints[0]}") from None

    def _collect(self, future: Any) -> Batch | None:
        from distributed import KilledWorker

        try:
            with self._on_the_line():
                found: Batch | str = future.result(timeout=MOMENT)
        except TimeoutError:
            self._keep_watch()
            return None
        except KilledWorker:
            self._refuse_newcomers()
            raise WorkersLost("One batch of games killed every worker that tried it.") from None
        except WorkersLost:
            raise
        except Exception:
            self._refuse_newcomers()
            raise
        if isinstance(found, str):
            raise WorkersLost(f"A worker that joined in mid-run {found}")
        self._manned_at = monotonic()
        return found

    def _keep_watch(self) -> None:
        self._refuse_if_cut_off()
        if threads := self._threads():
            self.count, self._manned_at = threads, monotonic()
        elif monotonic() - self._manned_at > DESERTED_SECONDS:
            raise WorkersLost(f"The scheduler at {self._address} has lost all its workers.")

    def _threads(self) -> int:
        with self._on_the_line():
            return int(sum(self._client.nthreads().values()))

    @contextmanager
    def _on_the_line(self) -> Iterator[None]:
        """A call can find the scheduler gone before the client's own status says so."""
        try:
            yield
        except TimeoutError:  # Which is an OSError, but only means "not yet".
            raise
        except (OSError, CancelledError):
            raise self._cut_off() from None
        except Exception:
            self._refuse_if_cut_off()
            raise

    def _refuse_if_cut_off(self) -> None:
        if self._client.status != "running":
            raise self._cut_off() from None

    def _cut_off(self) -> WorkersLost:
        return WorkersLost(f"The scheduler at {self._address} has gone.")


def _in_full(address: str) -> str:
    match = _ADDRESS.fullmatch(address.strip())
    if not match or not 0 < int(match[3] or DEFAULT_PORT) < 2**16:
        raise BadInput(
            f"--scheduler: {quoted(address)} should look like tcp://HOST:{DEFAULT_PORT}."
        )
    return f"{(match[1] or 'tcp').lower()}://{match[2]}:{match[3] or DEFAULT_PORT}"


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise BadInput(
            "--scheduler needs Dask, which comes with the extra named cluster. In Full Steam's "
            f'folder, run: {sys.executable} -m pip install ".[cluster]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # We say what went wrong, once.
    connect: Any = distributed.Client
    try:
        # First, since a client cannot so much as greet a scheduler of another version.
        with ThreadPoolExecutor(1) as thread:  # A notebook's own thread has a loop running.
            theirs = thread.submit(asyncio.run, _versions_at(address)).result()
        _refuse([_mismatch(f"the scheduler at {address}", theirs)])
        with warnings.catch_warnings(action="ignore"):
            return connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError) as error:  # A TypeError is tls:// without certificates.
        raise BadInput(
            f"--scheduler: no Dask scheduler answers at {address} ({error}). "
            "Check the address, or start one with: dask scheduler"
        ) from None


async def _versions_at(address: str) -> Any:
    distributed: Any = import_module("distributed")
    security = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, connection_args=security, timeout=CONNECT_SECONDS) as line:
        return await asyncio.wait_for(line.versions(), 2 * CONNECT_SECONDS)


def _errand(ruleset: str, wanted: str) -> Callable[..., Any]:
    """What a worker runs: it returns a batch, or else what is wrong with the worker.

    A nested function travels as its code, so it can report on a worker that has another Full Steam
    or none, and the scheduler needs none at all.
    """

    def errand(packed: bytes = b"", seeds: range = range(0)) -> Any:
        try:
            from fullsteam.analysis.simulation import batches
            from fullsteam.analysis.simulation import edition as theirs

            found = theirs.edition(ruleset)
        except Exception as error:
            found = f"no Full Steam that can play {ruleset} ({error})"
        if found != wanted:
            return f"has {found}, and this machine has {wanted}. Install the same version on both."
        return batches.play_packed(packed, seeds) if seeds else ""

    return errand


def _mismatch(who: str, versions: Any) -> str:
    theirs, ours = _software(versions), _software(_ours())
    if theirs == ours:
        return ""
    return f"{who} has {theirs}, and this machine has {ours}. Install the same versions on both."


def _ours() -> Any:
    from distributed.versions import get_versions

    return get_versions()


def _software(versions: Any) -> str:
    """What must be alike throughout a cluster, from Dask's account of one machine."""
    major, minor, *_ = versions["host"]["python"].split(".")
    packages = versions["packages"]
    return f"Python {major}.{minor}, dask {packages['dask']}, distributed {packages['distributed']}"


def _refuse(complaints: Iterable[str]) -> None:
    if found := [f"--scheduler: {complaint}" for complaint in complaints if complaint]:
        raise BadInput(*found)
