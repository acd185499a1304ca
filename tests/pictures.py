"""Pictures to upload, drawn here so that their colours are known."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

RED, BLUE = (200, 0, 0), (0, 0, 200)


def saved(picture, kind="JPEG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def red_over_blue(size=(600, 600)):
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0], size[1] // 2))
    return picture


def upload(data=None):
    return SimpleUploadedFile("me.jpg", data or saved(red_over_blue()))


def is_near(colour, expected):
    """Whether two colours differ by no more than JPEG would make them."""
    return all(abs(one - other) < 12 for one, other in zip(colour, expected, strict=True))


def is_red_over_blue(data):
    picture = Image.open(BytesIO(data)).convert("RGB")
    top, foot = ([picture.getpixel((x, y)) for x in (10, 245)] for y in (10, 245))
    return all(is_near(each, RED) for each in top) and all(is_near(each, BLUE) for each in foot)
