"""Any ordinary picture, as a small upright thumbnail that holds nothing but its pixels."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from rules import limits
from rules.refusal import Refusal

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_SIDE = 256
_LARGEST_THUMBNAIL_BYTES = 60 * 1024
_METADATA = ("exif", "xmp", "icc_profile")
_TOO_LARGE = (
    f"That picture is over the limit of {limits.PICTURE_PIXELS // 10**6} megapixels "
    f"({limits.JPEG_PIXELS // 10**6} for a JPEG). Send a smaller one."
)

# The limits here are the only ones, so Pillow need not warn of its own.
Image.MAX_IMAGE_PIXELS = None


def thumbnail(data: bytes) -> bytes:
    with _opened(data) as picture:
        is_jpeg = isinstance(picture, JpegImageFile)
        if picture.width * picture.height > (
            limits.JPEG_PIXELS if is_jpeg else limits.PICTURE_PIXELS
        ):
            raise Refusal(_TOO_LARGE)
        picture.draft("RGB", (2 * _SIDE, 2 * _SIDE))
        small = _in_colour(picture)
        small.thumbnail((_SIDE, _SIDE))
        upright = ImageOps.exif_transpose(small)
        upright.info.clear()
        upright.save(output := BytesIO(), "WEBP", quality=80, alpha_quality=50)
    return output.getvalue()


def as_thumbnail(data: bytes) -> bytes:
    """One that is a thumbnail already is kept, so that export and import lose nothing."""
    with _opened(data) as picture:
        is_small = max(picture.size) <= _SIDE and len(data) <= _LARGEST_THUMBNAIL_BYTES
        is_bare = not any(map(picture.info.get, _METADATA))
        if picture.format == "WEBP" and is_small and is_bare:
            picture.load()
            return data
    return thumbnail(data)


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits of grey, which a plain conversion turns white
        picture = picture.point(lambda grey: grey / 257)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as picture:
            yield picture
    except Refusal:
        raise
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(
            "That is not a whole PNG, JPEG, WebP or GIF picture. Save it as one, and send it again."
        ) from None
