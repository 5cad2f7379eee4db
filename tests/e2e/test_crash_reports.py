"""The report that the page offers after an unexpected error."""

import ast
import re

from playwright.sync_api import expect

from web.site.tools import ROOT


def test_a_traceback_names_each_file_line_and_function_as_the_source_has_them(brawl):
    brawl.page.evaluate("() => { crypto.getRandomValues = () => ['no number'] }")
    brawl.tap("Trip", "Roll")
    expect(brawl.dialog).to_contain_text("Something went wrong")
    report = brawl.field("Text to copy").input_value()
    frames = re.findall(r'File "(.*)", line (\d+), in (\w+)', report)
    assert {path.split("/")[0] for path, _, _ in frames} == {"rules", "web"}
    assert any(function.startswith("_") for _, _, function in frames)
    for path, line, function in frames:
        source = (ROOT / path).read_text("utf-8")
        statements = [
            ast.unparse(inner)
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == function
            for inner in ast.walk(node)
            if isinstance(inner, ast.stmt) and inner.lineno == int(line)
        ]
        assert statements, f"No statement of {function} starts at line {line} of {path}."
    assert "TypeError" in report
    assert "word <" in statements[0]  # This is where the page compares the number that it drew.
