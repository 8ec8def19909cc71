"""The rules with no map. A key that names one of a roster acts on it."""

from fullsteam.rulesets.steam.procedures import hunt, vehicles

PROCEDURES = (*vehicles.PROCEDURES, *hunt.PROCEDURES)
