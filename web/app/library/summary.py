"""A sheet summed up, for a list of fighters."""

from __future__ import annotations

from typing import Any

from rules.engine import Sheet
from rules.games.common.setup import AnySetup
from web.app.shell.html import Html, html
from web.app.shell.widgets import boxes


def summary_html(setup: AnySetup, sheet: Sheet, house: Any) -> Html:
    """Draw a sheet's key numbers in labelled boxes, above its weapons and special moves."""
    return html("{} {}", boxes(setup.key_numbers(sheet, house)), setup.details(sheet, house))
