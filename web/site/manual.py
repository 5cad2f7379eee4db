"""Writes docs/rules-*.md from the rulebook that the app shows: `python3 -m web.site.manual`."""

from pathlib import Path

from rules.games.catalogue import RULESET_IDS, about
from rules.games.common.book import book
from rules.text.rulebook import KEY, MARKS
from web.site.tools import ROOT


def manual() -> dict[Path, str]:
    """Return the Markdown of each rule set's page of the docs, by its path."""
    return {ROOT / "docs" / f"rules-{name}.md": _rules(name) for name in RULESET_IDS}


def _rules(ruleset_id: str) -> str:
    """Return a game's rulebook and its table of settings as a Markdown page."""
    rules = about(ruleset_id)
    schema = rules.rules().schema
    house = schema.house.record()
    source = rules.package().replace(".", "/") + "/"
    parts = [
        f"<!-- Written from {source} by `python3 -m web.site.manual`. Do not edit. -->",
        f"# {rules.name} (`{ruleset_id}`)",
        *map(_block, (rules.summary, rules.credit, KEY)),
    ]
    for page in book(rules.setup(), house):
        parts += [f"## {page.title}", *map(_block, page.blocks)]
    settings = [("In the app", "In a script", "Default")]
    for field in schema.settings:
        default = field.kind.show(getattr(house, field.name))
        settings.append((f"{field.label}. {field.hint}".strip(), f"`{field.name}`", default))
    return "\n\n".join([*parts, "## Settings", _block(tuple(settings))]) + "\n"


def _block(block: str | tuple[tuple[str, ...], ...]) -> str:
    """Return a paragraph or a table of the rulebook as Markdown."""
    if isinstance(block, str):
        for mark, word in MARKS:
            block = block.replace(mark, f"**[{word}]**")
        return block
    rows = [block[0], ("---",) * len(block[0]), *block[1:]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    for path, text in manual().items():
        path.write_text(text, "utf-8", newline="\n")
