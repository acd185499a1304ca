"""What becomes of an uploaded picture, and the emblems of those who have none."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from rules.engine.errors import RuleError
from rules.services import emblems
from rules.services.emblems import character_emblem, foe_emblem
from rules.services.icons import icon_shapes
from rules.services.portraits import make_portrait
from tests.pictures import is_near, is_red_over_blue, red_over_blue, saved


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("JPEG", "RGB", {}),
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}),
        ("MPO", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]}),
        ("PNG", "RGBA", {}),
        ("PNG", "P", {}),
        ("WEBP", "RGB", {}),
        ("GIF", "P", {}),
    ],
)
def test_any_common_picture_becomes_a_small_square_jpeg(kind, mode, options):
    picture = red_over_blue((1200, 900)).convert(mode, palette=Image.Palette.ADAPTIVE)
    portrait = make_portrait(saved(picture, kind, **options))
    assert Image.open(BytesIO(portrait), formats=["JPEG"]).size == (256, 256)
    assert is_red_over_blue(portrait)


@pytest.mark.parametrize(("orientation", "stored_turn"), [(3, 180), (6, 90), (8, -90)])
def test_a_sideways_photograph_comes_out_upright_and_without_metadata(orientation, stored_turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = orientation, "Secret phone"
    photograph = saved(red_over_blue().rotate(stored_turn), exif=exif, comment="Secret place")
    portrait = make_portrait(photograph)
    assert is_red_over_blue(portrait)
    assert b"Secret" in photograph
    assert b"Secret" not in portrait
    assert not Image.open(BytesIO(portrait)).getexif()


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), (243, 234, 214)),
        (Image.new("I;16", (9, 9), 0x8000), (128, 128, 128)),
    ],
    ids=["transparent", "16-bit grey"],
)
def test_an_unusual_png_keeps_its_look(picture, expected):
    portrait = Image.open(BytesIO(make_portrait(saved(picture, "PNG"))))
    assert is_near(portrait.getpixel((128, 128)), expected)


def png_claiming(side):
    """A tiny file whose header says that it is `side` pixels square."""
    png = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


REFUSED = {
    "text": (b"Dear diary", "not a picture"),
    "svg": (b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>', "not a picture"),
    "cut off": (saved(red_over_blue())[:2000], "damaged or cut off"),
    "heavy": (saved(red_over_blue()) + bytes(20_000_000), "the most is 20 MB"),
    "large": (png_claiming(6000), "over 25 million pixels"),
    "larger": (png_claiming(10_000), "over 80 million pixels"),
    "vast": (png_claiming(60_000), "over 80 million pixels"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_no_picture_or_is_huge_is_refused_with_its_cause(case):
    data, message = REFUSED[case]
    with pytest.raises(RuleError, match=message):
        make_portrait(data)


def test_an_emblem_has_the_sign_of_its_profession_or_kind():
    assert icon_shapes("wheat") in character_emblem("Odo", "Farmer")
    assert icon_shapes("rat") in foe_emblem("Giant rat")
    assert icon_shapes("dog") in foe_emblem("GREY WOLVES 2")


def test_emblems_differ_by_name_and_hold_none_of_it():
    names = ["Ann", "Bob", "Cai", "Иван", "李", "<script>"]
    assert len({character_emblem(name, "Warrior") for name in names}) == len(names)
    assert foe_emblem("Goblin 1") != foe_emblem("Goblin 2")
    assert "script" not in character_emblem("<script>", "<script>") + foe_emblem("<script>")


def test_every_sign_is_an_icon():
    for sign in (*emblems.SIGNS, *emblems.OTHER_SIGNS, *emblems.OTHER_FOE_SIGNS):
        assert icon_shapes(sign).startswith("<")
