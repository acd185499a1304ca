"""Turns an uploaded picture into a JPEG that carries nothing else."""

from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from rules.engine.errors import RuleError
from rules.engine.words import PICTURE_KEY_LENGTH

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 20_000_000
MAX_PIXELS = 80_000_000
MAX_DECODED_PIXELS = 25_000_000
"""An ordinary JPEG is decoded at a fraction of its size. Any other picture is decoded whole."""
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
BACKGROUND = "#f3ead6"
NOT_A_PICTURE = "That file is not a picture that Haven can read. Use a JPEG, PNG, WebP or GIF."


class Jpeg(NamedTuple):
    data: bytes
    width: int
    height: int
    decoded_pixels: int
    """How many pixels had to be decoded to make it."""


def make_jpeg(upload: bytes, least_side: int, resize: Callable[["Image"], "Image"]) -> Jpeg:
    """The picture upright, resized and without its metadata. Raises `RuleError`.

    `resize` is given a picture whose sides are at least `least_side`, if the upload's are.
    """
    # Imported here, so that workers that never need it save the memory.
    from PIL import Image, ImageOps, UnidentifiedImageError

    if len(upload) > MAX_BYTES:
        raise RuleError(f"That file is too large: the most is {MAX_BYTES // 10**6} MB.")
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as picture:
            _shrink_or_refuse(picture, least_side)
            ImageOps.exif_transpose(picture, in_place=True)
            pixels, resized = picture.width * picture.height, resize(_in_colour(picture))
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(MAX_PIXELS) from error
    except UnidentifiedImageError as error:
        raise RuleError(NOT_A_PICTURE) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise RuleError("That picture is damaged or cut off.") from error
    clean, file = Image.new("RGB", resized.size, BACKGROUND), BytesIO()
    clean.paste(resized, mask=resized)
    clean.save(file, "JPEG", quality=82, optimize=True)
    return Jpeg(file.getvalue(), *clean.size, pixels)


def key_of(jpeg: bytes) -> str:
    """A name that changes with the content, so that a browser may keep the picture for good."""
    return sha256(jpeg).hexdigest()[:PICTURE_KEY_LENGTH]


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def _shrink_or_refuse(picture: "Image", least_side: int) -> None:
    if picture.width * picture.height > MAX_PIXELS:
        raise _too_many_pixels(MAX_PIXELS)
    if not picture.info.get("progressive"):
        picture.draft("RGB", (least_side, least_side))
    if picture.width * picture.height > MAX_DECODED_PIXELS:
        raise _too_many_pixels(MAX_DECODED_PIXELS)


def _too_many_pixels(most: int) -> RuleError:
    return RuleError(f"That picture has over {most // 10**6} million pixels. Use a smaller copy.")


def _in_colour(picture: "Image") -> "Image":
    """The picture as RGBA. Pillow would turn most of a 16-bit grey one white."""
    if picture.mode == "I;16":
        picture = picture.point(lambda grey: grey / 256)
    return picture.convert("RGBA")
