"""What can be said of a rule set without loading it, and the way to its parts."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.engine import RuleSet
    from rules.games.common.setup import AnySetup


@dataclass(frozen=True)
class About:
    id: str
    name: str
    summary: str
    credit: str
    examples: tuple[tuple[str, str], ...]  # title, and what it shows
    invention: str = ""  # what a GM can make up in these rules, if anything
    builds_on: tuple[str, ...] = ()  # packages beside its own that it shares with other games
    folder: str = ""  # of its package, where its id cannot be that

    def package(self) -> str:
        return f"rules.games.{self.folder or self.id}"

    def rules(self) -> RuleSet:
        ruleset: RuleSet = module(f"{self.package()}.ruleset").RULESET
        return ruleset

    def setup(self) -> AnySetup:
        setup: AnySetup = module(f"{self.package()}.setup").SETUP
        return setup


def module(name: str) -> ModuleType:
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]
