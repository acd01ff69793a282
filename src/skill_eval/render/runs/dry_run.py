"""What a run of any kind would cost."""

from collections.abc import Iterator

from skill_eval.base.wording import plural
from skill_eval.evals.runner.estimate import ASSUMPTION, Estimate
from skill_eval.render import blocks as b
from skill_eval.render.backends.terminal import clipped
from skill_eval.render.figures import dollars, number
from skill_eval.render.runs import parts

HEAD = ("For", "Model", "Calls", "Tokens", "Cost")


def blocks(estimate: Estimate) -> Iterator[b.Block]:
    header, prompts = estimate.header, estimate.prompts
    title = "Queries" if header.kind == "trigger" else "Cases"
    yield from parts.titles(
        header, extent(estimate) if prompts else "Cases are still to be drafted"
    )
    yield b.Items(title, [f"{name}: {clipped(prompt, 70)}" for name, prompt in prompts.items()])
    yield from body(estimate)


def extent(estimate: Estimate) -> str:
    noun = "query" if estimate.header.kind == "trigger" else "case"
    return f"{plural(len(estimate.prompts), noun)}, {plural(estimate.header.runs, 'run')} each"


def summary(estimate: Estimate) -> str:
    unpriced = dict.fromkeys(line.model.name for line in estimate.lines if line.cost_usd is None)
    cost = f"an estimated cost of {dollars(estimate.cost_usd)}"
    unknown = f"a cost that is unknown, as {', '.join(unpriced)} has no price"
    planned = f"{plural(estimate.calls, 'call')}, at {unknown if unpriced else cost}"
    if not estimate.rerun_calls:
        return planned
    price = "" if unpriced else f" ({dollars(estimate.rerun_cost_usd)})"
    return f"{planned}, and up to {estimate.rerun_calls:,} more{price} to rerun cases in doubt"


def rows(estimate: Estimate) -> list[list[str]]:
    return [
        [
            x.purpose,
            x.model.name,
            number(x.calls),
            number(x.usage.total_tokens),
            dollars(x.cost_usd),
        ]
        for x in estimate.lines
    ]


def body(estimate: Estimate) -> Iterator[b.Block]:
    yield b.Table(HEAD, rows(estimate), (2, 3, 4))
    yield b.Items("Notes", [*estimate.header.notes, ASSUMPTION], "notes")
    yield closing(estimate)


def closing(estimate: Estimate) -> b.Paragraph:
    return b.Paragraph(f"Dry run: {summary(estimate)}. No model was called.", "strong")
