"""Where the editor finds `drawn`."""

from fullsteam.table import drawn

__all__ = ["drawn"]
