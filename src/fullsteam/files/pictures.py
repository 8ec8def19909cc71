"""The picture of a map, made small and plain enough to travel inside a save."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE: Final = 4096
SUFFIX: Final = ".jpg"

_FORMATS: Final = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_STRIP: Final = 256
_OURS: Final = b"Full Steam"  # Marks a JPEG that would only lose by being encoded again.


@dataclass(frozen=True)
class Picture:
    """It lies at the top left corner of the table. Its size is in the rule set's measure."""

    data: bytes = field(repr=False)
    width: float
    height: float
    media_type: str = "image/jpeg"

    @property
    def pixels(self) -> tuple[int, int]:
        from PIL import Image

        return Image.open(io.BytesIO(self.data)).size


@contextmanager
def opened(name: str, data: bytes) -> Iterator["Image"]:
    """A picture to work on. Whatever is found wrong with it meanwhile is refused by `name`."""
    from PIL import Image, UnidentifiedImageError

    too_large = f"{name}: is past the limit of {limits.MAP_PIXELS // 1_000_000} megapixels."
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes within our limit.
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > limits.MAP_PIXELS:
                raise BadInput(too_large)
            yield image
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise BadInput(too_large) from None
    except UnidentifiedImageError:
        raise BadInput(f"{name}: is not a picture. Use {', '.join(_FORMATS)}.") from None
    except MemoryError:
        raise BadInput(f"{name}: is too large for this computer's memory. Shrink it.") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise BadInput(f"{name}: is damaged or cut short: {error}.") from None


def reencoded(name: str, data: bytes) -> tuple[bytes, float]:
    """An upright JPEG of at most LONGEST_SIDE pixels a side, and its height over its width."""
    with opened(name, data) as image:
        if image.format == "JPEG" and image.info.get("comment") == _OURS:
            untouched = image.mode == "RGB" and not image.getexif()
            if untouched and max(image.size) <= LONGEST_SIDE:
                image.load()
                return data, image.height / image.width
        image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
        set_upright(image)
        encoded = io.BytesIO()
        _shrunk_onto_white(image).save(encoded, "JPEG", quality=85, comment=_OURS)
        return encoded.getvalue(), image.height / image.width


def set_upright(image: "Image") -> None:
    from PIL import ExifTags, ImageOps

    image.load()
    exif = image.getexif()
    # Pillow writes the other tags out again, and fails on any that a camera gave an odd type.
    for tag in set(exif) - {ExifTags.Base.Orientation}:
        del exif[tag]
    ImageOps.exif_transpose(image, in_place=True)


def _shrunk_onto_white(image: "Image") -> "Image":
    """Converted and shrunk in strips, so that a huge picture is in memory only once."""
    from PIL import Image

    scale = min(1.0, LONGEST_SIDE / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    page = Image.new("RGB", (width, height), "white")
    for top in range(0, height, _STRIP):
        rows = min(_STRIP, height - top)
        upper, lower = (round(row * image.height / height) for row in (top, top + rows))
        strip = image.crop((0, upper, image.width, lower))
        if strip.mode.startswith("I"):  # 16-bit greys, which converting would clip to white.
            strip = strip.convert("I").point(lambda grey: grey / 256)
        strip = strip.convert("RGBA").resize((width, rows), reducing_gap=2)
        page.paste(strip, (0, top), strip)
    return page
