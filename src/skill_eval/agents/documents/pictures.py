"""Make an image fit for every provider: PNG or JPEG, small, and without its metadata."""

import base64
import io

from PIL import Image, ImageOps

from skill_eval.agents.documents.extract import DamagedError, Extract, UnreadError, label

LONGEST_SIDE = 1568

_MOST_BYTES = 1_000_000
_ENCODINGS = (("png", {}), *(("jpeg", {"quality": quality}) for quality in (85, 50, 15)))


def read_image(data: bytes, extract: Extract) -> None:
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        image.load()
    except Image.DecompressionBombError:
        raise UnreadError("it has too many pixels") from None
    except (OSError, SyntaxError):
        raise DamagedError("its pixels cannot be decoded") from None
    upright = ImageOps.exif_transpose(image)
    about = f"{image.format} image, {upright.width} x {upright.height} pixels"
    if upright.mode.startswith("I"):  # of 16 bits, which a plain conversion would turn white
        upright = upright.point(lambda value: value / 256)
    coloured = upright.convert("RGBA")
    is_clear = coloured.getchannel("A").getextrema() != (255, 255)
    extract.add([label(about + ", with transparent parts that are shown as light grey" * is_clear)])
    extract.images.append(encoded(coloured))
    if getattr(image, "is_animated", False):
        extract.gaps.append("it is animated, and only its first frame is shown")


def encoded(image: Image.Image) -> tuple[str, str]:
    """Its media type, and its bytes in base 64."""
    image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    flat = Image.new("RGB", image.size, "lightgrey")  # on which both white and black show
    flat.paste(image, mask=image)
    for name, settings in _ENCODINGS:
        flat.save(stream := io.BytesIO(), name, **settings)
        if stream.tell() <= _MOST_BYTES:
            break
    return f"image/{name}", base64.b64encode(stream.getvalue()).decode()
