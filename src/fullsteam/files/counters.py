"""A user's own picture for a unit, made small enough to travel inside its scenario."""

import io
from base64 import b64encode
from typing import Final

from fullsteam.engine.schema import PICTURE_PREFIX
from fullsteam.files.pictures import opened, set_upright

PIXELS: Final = 160


def counter_picture(name: str, data: bytes) -> str:
    """The middle of a picture, as a round PNG in a `data:` address."""
    from PIL import Image, ImageDraw, ImageOps

    with opened(name, data) as image:
        image.draft("RGB", (4 * PIXELS, 4 * PIXELS))
        set_upright(image)
        square, encoded = ImageOps.fit(image.convert("RGBA"), (PIXELS, PIXELS)), io.BytesIO()
        disc, edge = Image.new("RGBA", square.size), Image.new("L", square.size)
        ImageDraw.Draw(edge).ellipse((0, 0, PIXELS - 1, PIXELS - 1), fill=255)
        disc.paste(square, mask=edge)
        disc.quantize(128).save(encoded, "PNG", optimize=True)
    return PICTURE_PREFIX + b64encode(encoded.getvalue()).decode()
