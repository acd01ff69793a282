"""The report of `installed`, as text."""

import posixpath
from collections import Counter
from collections.abc import Iterator

from skill_eval.base.wording import figure, plural
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.installed.item import Item, view_of
from skill_eval.installed.origins import origin_label
from skill_eval.installed.overview import Overview, Row
from skill_eval.installed.verify import NEEDS_TRUST
from skill_eval.render.audit.text import TextOptions, skill_heading
from skill_eval.render.audit.wording import counted, shown_name, tally
from skill_eval.render.backends.terminal import Style, as_text, clipped, printable, table
from skill_eval.skill.clients import clients

_STANDINGS = {"approved": "yes", "new": "no", "changed": "changed", "untrusted": "needs --trust"}
_NAME_COLUMNS = 56


def overview_text(overview: Overview, style: Style, verbose: bool) -> str:
    rows, lines = overview.rows, list[str]()
    for row in rows:
        findings = row.result.findings if verbose else row.unapproved
        if findings:
            name = shown_name(row.name, row.result.kind)
            lines += [skill_heading(name, row.result.skill_path, style), ""]
        for finding in findings:
            lines += TextOptions(style).paragraph(finding, row.result.skill_path)
    groups: dict[str, list[Row]] = {}
    for row in filter(lambda row: verbose or _is_shown(row), rows):
        groups.setdefault(_heading(row.item), []).append(row)
    head = ("Name", "Verdict", "Approved", "Origin", "Path")[: 4 + verbose]
    for heading, group in groups.items():
        cells = (_cells(row)[: len(head)] for row in group)
        lines += [style(style.wrap(printable(heading), 2), "cyan"), *table(head, cells, style), ""]
    lines += [*_shadows(overview, style), *_listings(overview, style)]
    lines += [style.wrap(printable(note), 2) for note in _notes(overview, verbose)]
    return as_text([*lines, *_totals(overview, style)])


def _is_shown(row: Row) -> bool:
    """A plugin is often a copy of a whole repository, with skills that it does not load."""
    return row.inner == "." or bool(row.clients) or not row.item.clients or not row.result.passed


def _heading(item: Item) -> str:
    whose = "This project's" if item.scope == "project" else "Your"
    seen_by = f"seen by {', '.join(item.clients)}" if item.clients else "where no client looks"
    if view_of(item.keys[0]):
        return f"{whose} plugins, {seen_by}"
    folders = dict.fromkeys(posixpath.dirname(key) or "." for key in item.keys)
    return f"{whose} skills in {' and '.join(folders)}, {seen_by}"


def _cells(row: Row) -> list[str]:
    item, approved = row.item, _STANDINGS[row.standing]
    approved = "new finding" if row.unapproved and row.standing == "approved" else approved
    if row.inner != ".":
        name = clipped(shown_name(row.result.skill_name, row.result.kind), _NAME_COLUMNS)
        remark = " (not loaded)" * bool(item.clients and not row.clients)
        return [f"  {name}{remark}", row.result.verdict, approved, "", f"  {row.inner}"]
    remarks = ["disabled"] * (not item.is_enabled)
    if not view_of(item.keys[0]):
        remarks += ["plugin"] if item.kind == "plugin" else {row.name} - {masked_name(item.name)}
    name = clipped(masked_name(item.name), _NAME_COLUMNS)
    name += f" ({clipped(', '.join(remarks), _NAME_COLUMNS)})" if remarks else ""
    origin = {k: v for k, v in item.shown_origin.items() if k in ("installer", "source", "ref")}
    return [name, row.result.verdict, approved, origin_label(origin), item.place]


def _shadows(overview: Overview, style: Style) -> Iterator[str]:
    clashes: dict[tuple[str, ...], dict[str, None]] = {}
    for row in overview.rows:
        for client, others in row.shadows.items():
            places = sorted(f"{e.item.place}/{e.inner}".removesuffix("/.") for e in (row, *others))
            clashes.setdefault((row.name.lower(), *places), {})[client] = None
    if clashes:
        yield style("Names that shadow each other", "bold")
        for (name, *places), seen_by in clashes.items():
            line = f"{name}, in {', '.join(seen_by)}: {' and '.join(places)}"
            yield "  " + style.wrap(printable(line), 4)
        yield ""


def _listings(overview: Overview, style: Style) -> Iterator[str]:
    rows = []
    for name, (skills, size, budget) in overview.listings.items():
        share = f"{budget:,} ({figure(100 * size / budget, 100)}%)" if budget else "not known"
        over = ", so some skills are listed by name only" * bool(budget and size > budget)
        rows.append((clients()[name].title, f"{skills:,}", f"{size:,}", share + over))
    if rows:
        yield from (*table(("Listing", "Skills", "Characters", "Budget"), rows, style, (1, 2)), "")


def _notes(overview: Overview, verbose: bool) -> Iterator[str]:
    yield from overview.notes
    if hidden := sum(not (verbose or _is_shown(row)) for row in overview.rows):
        yield f"{plural(hidden, 'more result')}, which no client loads, passed (-v lists all)."
    if any(row.standing == "untrusted" for row in overview.rows):
        yield NEEDS_TRUST.replace("this,", "some of these,")


def _totals(overview: Overview, style: Style) -> Iterator[str]:
    rows = overview.rows
    if not rows:
        yield "Nothing could be listed." if overview.errors else "Nothing is installed."
        return
    verdicts = Counter(row.result.verdict for row in rows)
    spread = counted({verdict: verdicts[verdict] for verdict in ("pass", "review", "block")})
    approved = sum(row.standing == "approved" and not row.unapproved for row in rows)
    total = tally(len(rows), sum(row.result.kind == "plugin" for row in rows))
    yield f"{total}: {', '.join(spread)}. {approved:,} approved."
    if waiting := sum(bool(row.unapproved) for row in rows):
        yield style(f"{waiting:,} with a CRITICAL finding that is not approved.", "red")
    if approved < len(rows):
        yield "`skill-eval approve PATH` shows what one can do, and records it for `verify`."
