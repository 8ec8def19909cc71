"""A game as its screens meet it: commands and questions in, and each seat's own news out.

Everything here is a plain call on plain values. Sockets, threads and waiting are an adapter's.
"""

from fullsteam.table.news import drawn
from fullsteam.table.refusals import Forbidden, Missing, Stale
from fullsteam.table.table import Table
from fullsteam.table.viewer import Viewer

__all__ = ["Forbidden", "Missing", "Stale", "Table", "Viewer", "drawn"]
