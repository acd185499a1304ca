"""Turns an uploaded picture into a small square JPEG."""

from typing import TYPE_CHECKING

from rules.services.pictures import make_jpeg

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 256


def make_portrait(upload: bytes) -> bytes:
    """The picture upright, cropped square and without its metadata. Raises `RuleError`."""
    return make_jpeg(upload, 2 * SIDE, _square).data


def _square(picture: "Image") -> "Image":
    from PIL import ImageOps

    # In a tall photograph the face is usually near the top.
    return ImageOps.fit(picture, (SIDE, SIDE), centering=(0.5, 0.1))
