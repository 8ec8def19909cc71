"""A seat's prompts, as its screen shows them."""

from msgspec import Struct, structs

from fullsteam.engine.prompts import Answer, Input
from fullsteam.play.match import Match
from fullsteam.table.viewer import Viewer


class Asked(Struct, frozen=True, kw_only=True):
    id: str
    kind: str
    seat: str
    unit: str
    title: str
    input: Input
    default: Answer
    routine: bool


def put_to(viewer: Viewer, match: Match) -> list[Asked]:
    return [Asked(id=prompt.id, **structs.asdict(prompt)) for prompt in viewer.prompts(match)]
