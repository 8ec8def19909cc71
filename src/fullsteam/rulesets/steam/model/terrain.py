"""A piece of terrain, as a scenario gives it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fullsteam.engine.schema import Inches, Name

TerrainType = Literal[
    "hill", "steep", "scrub", "forest", "jungle", "swamp", "marsh", "river", "sand", "camp", "spoor"
]


class Terrain(Struct, frozen=True, kw_only=True):
    type: TerrainType
    name: Name = ""
    points: Annotated[tuple[tuple[Inches, Inches], ...], Meta(min_length=3, max_length=500)]

    @property
    def title(self) -> str:
        return self.name or {"steep": "steep slope", "sand": "soft sand"}.get(self.type, self.type)
