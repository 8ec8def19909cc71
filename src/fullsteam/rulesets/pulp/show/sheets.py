"""A Zeppelin's picture on its record sheet, and what a game master may put right on any."""

from collections.abc import Iterator

from fullsteam.engine.cards import Correction, Part, Track
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.state import Model, Sky

ERRANDS = {"fighting": "fighting", "returning": "returning to base"}
MOST_BOXES = 40


def parts(options: Options, model: Model) -> Iterator[Part]:
    kind = options.kinds[model.type]
    if fatal := kind.destroyed_at:
        hull = Track("hull", min(model.damage, fatal), fatal)
        yield Part("hull", "hull", "gasbag", track=hull, trouble=model.damage > 0)
    if model.gun and (guns := max(model.issued.guns, model.guns)):
        yield Part("guns", options.weapons[model.gun].title, "gun", guns, guns - model.guns)
    if crew := max(model.complement, len(model.crew)):
        yield Part("crew", options.figures[kind.figure].many, "hand", crew, crew - len(model.crew))


def corrections(sky: Sky, model: Model) -> Iterator[Correction]:
    options, issued = sky.options, model.issued
    kind = options.kinds[model.type]
    figure = options.figures[kind.figure]
    if kind.destroyed_at:
        yield Correction.of_boxes("hull damage", "damage", model.damage, kind.destroyed_at, "hull")
    if kind.role == "beast":
        yield Correction.of_boxes("wounds", "wounds", model.wounds, options.beasts.killed_at)
    if kind.role in ("beast", "flyer"):
        if model.complement:
            hurts = [(str(wounds), str(wounds)) for wounds in range(figure.killed_at)]
            label = "pilot's wounds" if kind.role == "beast" else "wounds"
            choices = [*hurts, ("", "killed")]
            yield Correction(label, "crew", _spelled(model.crew), choices, boxes=True)
    elif 0 < (full := max(model.complement, len(model.crew))) <= MOST_BOXES:
        whole = [*[0] * (full - len(model.crew)), *model.crew]
        sizes = [(_spelled(whole[lost:]), str(full - lost)) for lost in range(full + 1)]
        yield Correction(
            f"{figure.many} left", "crew", _spelled(model.crew), sizes, True, "", "crew"
        )
    if issued.guns:
        yield Correction.of_stock("working guns", "guns", model.guns, issued.guns, "guns")
    for label, path, left, total in (
        ("small bombs", "small_bombs", model.small_bombs, issued.small_bombs),
        ("large bombs", "large_bombs", model.large_bombs, issued.large_bombs),
        ("satchel charges", "satchels", model.satchels, issued.satchels),
    ):
        if left or total:
            yield Correction.of_stock(label, path, left, total)
    if kind.dial and model.errand in ERRANDS:
        yield Correction.of_words("errand", "errand", model.errand, ERRANDS)


def _spelled(wounds: list[int]) -> str:
    return ", ".join(map(str, wounds))
