"""Change one number in a copy of the rules, and every word about it follows."""

import json
import shutil
import subprocess
import sys

from web.site.tools import ROOT

SAY_IT_ALL = """
import json, sys
from rules.analysis.work import finished
from rules.formats import script
from rules.games.catalogue import about
from rules.games.common.book import book
from rules.text import figures, narration, options, phrases, previews

given, topic, do = json.loads(sys.argv[1])
steps, given["steps"] = given["steps"], given["steps"][:-1]
fight = script.play(given).fight
ruleset, at, rules = fight.ruleset, fight.position, about(given["ruleset"])
declared = next(o.declared for o in options.all_options(ruleset, at, 1, 2) if o.declared.do == do)
played = script.play(given | {"steps": steps}).fight
pages = {page.topic: repr(page.blocks) for page in book(rules.setup(), at.house)}
preview = previews.preview(ruleset, at, declared)
print(json.dumps({
    "button": finished(figures.figure(ruleset, at, declared)).percent(),
    "preview": narration.dice_words(preview.roll) + " " + preview.outlook,
    "log": narration.plain_text(phrases.wording_of(ruleset), played.entries[-1:]),
    "page": pages[topic],
    "book": rules.summary + " ".join(pages.values()),
}))
"""


def words_after(tmp_path, path, old, new, *question):
    shutil.copytree(
        ROOT / "rules", tmp_path / "rules", ignore=shutil.ignore_patterns("__pycache__")
    )
    source = (tmp_path / path).read_text("utf-8")
    assert source.count(old) == 1
    (tmp_path / path).write_text(source.replace(old, new), "utf-8")
    command = [sys.executable, "-c", SAY_IT_ALL, json.dumps(question)]
    return json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)


def test_the_threshold_of_the_d6(tmp_path):
    trip = {"who": "Ana", "do": "trip", "target": "Bron", "dice": [15, 3]}
    script = {"ruleset": "osr", "fighters": [{"name": "Ana"}, {"name": "Bron"}], "steps": [trip]}
    change = ("rules/games/osr/rolls.py", "EFFECT_TOTAL = 5", "EFFECT_TOTAL = 3")
    words = words_after(tmp_path, *change, script, "trip", "trip")
    assert words["button"] == "37%"
    assert "on 3 or more, Bron falls prone" in words["preview"]
    assert "(needed 3 or more)" in words["log"] and "Ana trips Bron" in words["log"]
    assert "On 3 or more, the target falls prone" in words["page"]
    assert "5 or more" not in words["book"] and "5+" not in words["book"]


def test_a_divisor_beyond_the_mists(tmp_path):
    fighters = [{"name": "Ana", "dexterity": 13}, {"name": "Bron"}]
    steps = [
        {"who": "Ana", "do": "subdue", "target": "Bron", "dice": [1]},
        {"who": "Bron", "do": "pass"},
        {"who": "Ana", "do": "continue", "dice": [6]},
    ]
    change = ("rules/games/mists/tactics/grapple.py", "divided_by=4", "divided_by=2")
    script = {"ruleset": "mists", "fighters": fighters, "steps": steps}
    words = words_after(tmp_path, *change, script, "subdue", "continue")
    assert words["button"] == "1%"
    assert words["preview"].startswith("6d8 On 14 or less, Bron is subdued and")
    assert "Ana rolls 6 on 6d8" in words["log"]
    assert "as many dice as half of the target’s Constitution" in words["page"]
    assert "a quarter of the target’s Constitution" not in words["book"]
