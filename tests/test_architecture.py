"""Imports point one way, and only a rule set's own package knows its name."""

import ast
import graphlib

import pytest

from rules.games.catalogue import RULESET_IDS, about
from web.app.routes import ROUTES
from web.site.bundles import contents, imported_at_once, modules_under, page_modules
from web.site.tools import ROOT

RULE_SETS = tuple(about(name).package() for name in RULESET_IDS)
D20 = "rules.games.d20"
FORBIDDEN = {
    "rules/engine": ("web", "rules.analysis", "rules.text", "rules.games", "rules.formats"),
    "rules/analysis": ("web", "rules.text", "rules.games", "rules.formats"),
    "rules/text": ("web", "rules.games", "rules.formats"),
    "rules/games/common": ("web", "rules.formats", D20, *RULE_SETS),
    "rules/games/d20": ("web", "rules.formats", *RULE_SETS),
    "rules/formats": ("web", "rules.live", D20, *RULE_SETS),
    "rules/live": ("web", D20, *RULE_SETS),
    "web/app": ("web.site", "web.cli", D20, *RULE_SETS),
} | {
    package.replace(".", "/"): ("web", "rules.formats", *set(RULE_SETS) - {package})
    for package in RULE_SETS
}
SHARED = [folder for folder in FORBIDDEN if folder.replace("/", ".") not in RULE_SETS]


def nodes_under(folder):
    for module, path in modules_under(ROOT / folder).items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield module, node


def imports_under(folder):
    for module, node in nodes_under(folder):
        if isinstance(node, ast.ImportFrom | ast.Import):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((module, start + alias.name) for alias in node.names)


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_point_one_way(folder):
    assert [pair for pair in imports_under(folder) if pair[1].startswith(FORBIDDEN[folder])] == []


@pytest.mark.parametrize("folder", ["rules", "web/app"])
def test_imports_make_no_circle_even_inside_functions_or_for_types(folder):
    modules, graph = modules_under(ROOT / folder), graphlib.TopologicalSorter()
    for module, name in imports_under(folder):
        graph.add(module, name if name in modules else name.rpartition(".")[0])
    assert set(modules) & set(graph.static_order())


def test_each_route_names_the_bundles_that_its_module_imports_from():
    modules, bundles = page_modules(), contents()
    for route, (names, place, _) in ROUTES.items():
        loaded = {module for name in ("first", *names) for module in bundles.get(name, ())}
        assert imported_at_once(modules, [f"web.app.{place}"]) <= loaded, route


def test_the_rules_have_no_randomness_clock_or_files_of_their_own():
    outside = {"random", "secrets", "time", "os", "pathlib", "js"}
    found = [pair for pair in imports_under("rules") if pair[1].split(".")[0] in outside]
    assert found == [("rules.api", "secrets")]  # which names its games, as the page does


@pytest.mark.parametrize("folder", SHARED)
def test_shared_code_never_asks_which_rule_set_is_running(folder):
    constants = [pair for pair in nodes_under(folder) if isinstance(pair[1], ast.Constant)]
    assert [module for module, node in constants if node.value in RULESET_IDS] == []


ENGINE = ("values", "state", "running", "definitions", "moves", "history", "hiding", "syncing")


@pytest.mark.parametrize("folder", ENGINE)
def test_each_folder_of_the_engine_imports_only_from_those_before_it(folder):
    later = tuple(f"rules.engine.{name}." for name in ENGINE[ENGINE.index(folder) + 1 :])
    assert [p for p in imports_under(f"rules/engine/{folder}") if p[1].startswith(later)] == []


def test_no_rule_tells_actions_apart_by_their_names():
    def is_against_a_name(node):
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        is_of_do = [getattr(side, "attr", "") == "do" for side in sides]
        return any(is_of_do) and not all(is_of_do)

    assert [module for module, node in nodes_under("rules") if is_against_a_name(node)] == []
