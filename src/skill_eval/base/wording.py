"""Shorten a text for a model, keeping both ends: a conclusion matters as much as an opening."""

_GAP = "\n[... {:,} characters left out ...]\n"


def shortened(text: str, most: int, gap: str = _GAP) -> str:
    """Keeps `most` characters, around a `gap` that is given the number left out.

    Mask the text first, as half of a secret would not be known for one.
    """
    if len(text) <= most:
        return text
    half = most // 2
    return text[:half] + gap.format(len(text) - 2 * half) + text[len(text) - half :]
