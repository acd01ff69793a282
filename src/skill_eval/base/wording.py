"""Wording that messages, reports and prompts share."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

_GAP = "\n[... {:,} characters left out ...]\n"
_MARKS = (0, 50, 60, 70, 80, 90, 100)  # none, all, the default gates, and where each grade starts
_FINEST = 6  # decimals. Any beyond are the noise of arithmetic.


def shortened(text: str, most: int, gap: str = _GAP) -> str:
    """Keeps `most` characters from both ends, around a `gap` that is given the number left out.

    Mask the text first, as half of a secret would not be known for one.
    """
    if len(text) <= most:
        return text
    half = most // 2
    return text[:half] + gap.format(len(text) - 2 * half) + text[len(text) - half :]


def plural(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    is_consonant_y = noun.endswith("y") and noun[-2] not in "aeiou"
    return f"{count:,} {noun[:-1]}ies" if is_consonant_y else f"{count:,} {noun}s"


def figure(value: float, *marks: float, decimals: int = 0) -> str:
    """Rounded, but never onto or over a mark that it is judged by."""

    def sides(number: float) -> list[tuple[bool, bool]]:
        gaps = (round(number - mark, _FINEST) for mark in marks)
        return [(gap < 0, gap > 0) for gap in gaps]

    roundings = (round(value, places) for places in range(decimals, _FINEST))
    shown = next((each for each in roundings if sides(each) == sides(value)), value)
    return f"{round(shown, _FINEST) + 0.0:f}".rstrip("0").rstrip(".")  # the sum turns -0.0 into 0.0


def out_of_100(value: float, *marks: float, decimals: int = 0) -> str:
    """A score or a percentage. 89.96 is a B, so it is never shown as 90."""
    return figure(value, *_MARKS, *marks, decimals=decimals)


def first_few(names: Sequence[str], most: int) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more} more" if more > 0 else "")


def model_labels(pairs: Iterable[tuple[str, str | None]]) -> dict[tuple[str, str | None], str]:
    """For each model and agent. The agent is named where the model is there with another too."""
    distinct = dict.fromkeys(pairs)
    agents = Counter(model for model, _ in distinct)
    return {
        (model, agent): f"{model} ({agent})" if agent and agents[model] > 1 else model
        for model, agent in distinct
    }


def suggestion(word: str, choices: Collection[str]) -> str:
    """ " Did you mean ...?" if a choice is close to the word, and the choices if they are few."""
    import difflib

    by_lower_case = {choice.lower(): choice for choice in choices}
    if close := difflib.get_close_matches(word.lower()[:100], by_lower_case, n=1):
        return f" Did you mean `{by_lower_case[close[0]]}`?"
    return f" Use one of: {', '.join(choices)}." if len(choices) <= 16 else ""
