"""Pictures, as phones and paint programs save them."""

from io import BytesIO

from PIL import Image
from PIL.ExifTags import GPS, IFD, Base


def picture(size=(40, 30), kind="PNG", mode="RGB", colour="red", **options):
    Image.new(mode, size, colour).save(output := BytesIO(), kind, **options)
    return output.getvalue()


def phone_photo():
    """12 megapixels, lying on its side, with a location. Upright, its top is blue."""
    photo, exif = Image.new("RGB", (4000, 3000), "red"), Image.Exif()
    photo.paste("blue", (0, 0, 2000, 3000))
    exif[Base.Orientation], exif[Base.Make] = 6, "Telltale"
    exif[IFD.GPSInfo] = {GPS.GPSLatitudeRef: "N", GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    photo.save(output := BytesIO(), "JPEG", exif=exif, comment=b"Telltale")
    return output.getvalue()
