"""`fullsteam`, but its fresh seeds follow from a file, so that a test's games are always the same."""

import gc
import sys
from pathlib import Path
from random import Random

from fullsteam.cli import main
from fullsteam.engine import chance

LUCK = Path(sys.argv.pop(1))


def urandom(size):
    drawn = Random(LUCK.read_bytes()).randbytes(size)
    LUCK.write_bytes(drawn)
    return drawn


chance.urandom = urandom
gc.set_threshold(50_000)  # Most of these servers live for seconds, and spend them importing.
main()
