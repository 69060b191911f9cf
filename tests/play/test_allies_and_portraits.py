import base64
import json
import struct
import subprocess
import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image

from tests.support.pictures import phone_photo, picture


async def test_the_party_acts_for_an_ally_and_keeps_its_own_characters(world, ua):
    world.dice.improvise()
    await ua.alice.imports()
    await ua.bob.imports("Tobb")
    await ua.cleo.at(ua.other_channel).imports("Far")
    sheet = await ua.alice.submits(await ua.alice.does("char create", ally=True), name="Bran")
    assert "Ally" in sheet
    await ua.gm.does("gm claim")
    await ua.gm.does("encounter spawn", monster="Ogre", difficulty="99")
    assert "Bran rolls" in await ua.bob.taps(sheet, "Roll Body")
    assert (await ua.cleo.taps(sheet, "Roll Body")).refused
    card = await ua.bob.submits(await ua.bob.taps(sheet, "Attack as Bran…"), stakes=["safe"])
    assert "Attack as Bran…" in card.buttons
    await ua.bob.does("item use", name="Ration", character="Bran")
    await ua.bob.undoes()
    await ua.bob.is_refused("char rename", name="Mine", character="Bran")
    await ua.bob.is_refused("item give", name="Ration", to="Tobb", character="Bran")
    assert [(await each.sheet())["name"] for each in (ua.alice, ua.bob)] == ["Mara", "Tobb"]
    assert (await ua.alice.does("attack", safe=True)).text.endswith("waiting for Tobb")
    for _ in range(2):
        await ua.gm.does("gm end-session", attendees="all")
    assert "do not level" in await ua.alice.is_refused(
        "char levelup", ability="body", character="Bran"
    )


async def test_an_offer_goes_to_the_first_tapper_and_can_be_undone(world, ua):
    await ua.gm.imports("Pregen")
    await ua.admin.is_refused("char offer", character="Pregen")
    offer = await ua.gm.does("char offer")
    assert "yours already" in await ua.gm.taps(offer, "Take")
    assert "new player" in await ua.alice.taps(offer, "Take")
    assert "taken already" in await ua.bob.taps(offer, "Take")
    assert (await ua.alice.sheet())["name"] == "Pregen"
    await ua.alice.undoes()
    await ua.alice.is_refused("char show")
    await ua.bob.taps(offer, "Take")
    await ua.gm.confirms("privacy delete")
    assert (await ua.bob.sheet())["name"] == "Pregen"
    assert str(ua.gm.id) not in repr(world.dump())
    await ua.bob.is_refused("undo")


async def test_an_offer_lapses_when_the_sheet_changes(ua):
    await ua.alice.imports()
    offer = await ua.alice.does("char offer")
    await ua.alice.does("char hurt", amount=1)
    assert "has changed" in await ua.bob.taps(offer, "Take")


async def test_a_phone_photo_comes_out_upright_small_and_bare(world, ua):
    await ua.alice.imports()
    await ua.alice.does("char portrait", file=("IMG_1.JPG", phone_photo()))
    data = await (await ua.bob.does("char show", character="Mara")).file()
    with Image.open(BytesIO(data)) as portrait:
        assert portrait.size == (192, 256)
        assert portrait.getpixel((96, 10))[2] > 200
        assert not portrait.getexif()
    assert b"Telltale" not in data
    assert len(data) < 5000

    await ua.alice.confirms("char delete", character="Mara")
    assert not world.query("SELECT * FROM portraits")
    await ua.alice.undoes()
    await ua.alice.does("char portrait")
    assert not (await ua.alice.does("char show")).message.attachments
    await ua.alice.undoes()
    assert await (await ua.alice.does("char show")).file() == data
    assert base64.b64encode(data) in await (await ua.alice.does("privacy export")).file()
    await ua.alice.confirms("privacy delete")
    assert base64.b64encode(data).decode() not in repr(world.dump())


@pytest.mark.parametrize(
    ("kind", "mode", "colour"),
    [
        ("PNG", "RGBA", (128, 128, 128, 255)),
        ("PNG", "I;16", 32896),
        ("GIF", "P", (128, 128, 128)),
        ("JPEG", "CMYK", (127, 127, 127, 0)),
        ("WEBP", "RGB", (128, 128, 128)),
    ],
)
async def test_grey_stays_grey_in_every_format(ua, kind, mode, colour):
    await ua.alice.imports()
    card = await ua.alice.does("char portrait", file=("p", picture((600, 300), kind, mode, colour)))
    with Image.open(BytesIO(await card.file())) as portrait:
        assert portrait.convert("L").getpixel((9, 9)) == pytest.approx(128, abs=4)


async def test_export_then_import_gives_the_same_character(ua):
    await ua.alice.imports(items=[{"name": "Sword"}], ally=False, backgrounds=["Porter"])
    await ua.alice.does("item edit", name="Sword", bonus=-2, slots=0, about="Cold.")
    await ua.alice.does("track add", name="Stress", max=6, modifier=-1, ability="mind")
    await ua.alice.does("char portrait", file=("p.jpg", phone_photo()))
    exported = await ua.alice.sheet()
    elsewhere = await ua.another()
    await elsewhere.admin.does(
        "setup upload", file=("g.toml", b'id="b"\nname="Bestiary"\nextends="undead-adventures"')
    )
    await elsewhere.admin.does("setup ruleset", name="b")
    await elsewhere.bob.does("char import", file=("m.json", json.dumps(exported).encode()))
    assert await elsewhere.bob.sheet() == exported | {"ruleset": "b"}


def claiming(width, height):
    """A small PNG whose header says that it is this large."""
    data = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"not a picture", "not a whole PNG"),
        (picture(kind="BMP"), "not a whole PNG"),
        (phone_photo()[:9000], "not a whole PNG"),
        (claiming(4001, 4000), "16 megapixels"),
        (bytes(10 * 1024 * 1024 + 1), "10 MB"),
    ],
    ids=["text", "bmp", "cut off", "too many pixels", "too many bytes"],
)
async def test_what_is_no_picture_or_too_large_is_refused(ua, data, cause):
    await ua.alice.imports()
    assert cause in await ua.alice.is_refused("char portrait", file=("p.png", data))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_vast_picture_is_refused_under_a_memory_cap():
    script = (
        "import resource, sys; from rules.sheets.portrait import thumbnail\n"
        "resource.setrlimit(resource.RLIMIT_DATA, (100 << 20,) * 2)\n"
        "thumbnail(sys.stdin.buffer.read())"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=claiming(60000, 60000),
        capture_output=True,
        check=False,
    )
    assert b"Refusal: That picture is over the limit" in done.stderr
