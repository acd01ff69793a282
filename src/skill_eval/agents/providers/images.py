"""Images as the providers take them. Claude Code takes Anthropic's form, and needs no SDK."""

from collections.abc import Sequence
from typing import Any

from skill_eval.agents.protocol import Image


def anthropic_message(text: str, images: Sequence[Image]) -> dict[str, Any]:
    sources = ({"type": "base64", "media_type": kind, "data": data} for kind, data in images)
    blocks = ({"type": "image", "source": source} for source in sources)
    return {"role": "user", "content": [{"type": "text", "text": text}, *blocks]}


def data_url(image: Image) -> str:
    return f"data:{image.media_type};base64,{image.base64}"
