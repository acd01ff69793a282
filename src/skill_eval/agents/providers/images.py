"""Images as the providers take them. Claude Code takes Anthropic's form, and needs no SDK."""

import re
from collections.abc import Sequence
from typing import Any

from skill_eval.agents.protocol import AgentError, Image

_ABOUT_IMAGES = re.compile(r"image|\bvision\b|multi-?modal", re.I)


def anthropic_message(text: str, images: Sequence[Image]) -> dict[str, Any]:
    sources = ({"type": "base64", "media_type": kind, "data": data} for kind, data in images)
    blocks = ({"type": "image", "source": source} for source in sources)
    return {"role": "user", "content": [{"type": "text", "text": text}, *blocks]}


def openai_message(text: str, images: Sequence[Image]) -> dict[str, Any]:
    shown = [{"type": "image_url", "image_url": {"url": _data_url(each)}} for each in images]
    return {"role": "user", "content": [{"type": "text", "text": text}, *shown] if shown else text}


def responses_message(text: str, images: Sequence[Image]) -> dict[str, Any]:
    shown = ({"type": "input_image", "image_url": _data_url(x), "detail": "auto"} for x in images)
    return {"role": "user", "content": [{"type": "input_text", "text": text}, *shown]}


def _data_url(image: Image) -> str:
    return f"data:{image.media_type};base64,{image.base64}"


def refuses_images(error: AgentError, has_schema: bool) -> bool:
    """A server that knows only text may just say that the request is malformed."""
    is_named = error.kind in ("request", "server", "setup") and _ABOUT_IMAGES.search(str(error))
    return bool(is_named) or (error.kind == "request" and not has_schema)
