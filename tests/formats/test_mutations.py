"""Whatever is done to a link, a save or a script, it is played or refused, on both interpreters."""

import functools
import json
import random
from pathlib import Path

import pytest

from rules.formats import deflating, envelope, save
from rules.games.catalogue import RULESET_IDS
from tests.support import mutation_probes, play_probes
from tests.support.backups import export_text

pytestmark = pytest.mark.slow

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.json"))
SCRIPTS = [case["script"] for path in CASES for case in json.loads(path.read_text("utf-8"))]
ODD_VALUES = [
    *(None, True, False, 0, 1, 2, 3, -1, 0.5, 1e308, 99, 999, 2**31, 10**20, -(10**20)),
    *(
        "",
        " ",
        "{9}",
        "<b>",
        "sword",
        "continue",
        "commit",
        "x" * 500,
        "\u0000",
        "🎲",
        "1d0",
        "99d99",
    ),
    *([], [[]], [0], [1, 1], {}, {"do": "commit"}),
]


def places(data):
    """Every list or object within some data, with each of its indices or keys."""
    keys = range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ()
    for key in keys:
        yield data, key
        yield from places(data[key])


def mutated(data, luck):
    data = json.loads(json.dumps(data))
    for _ in range(luck.choice((1, 1, 1, 2, 4))):
        everywhere = list(places(data)) or [([0], 0)]
        (holder, key), (donor, donated) = luck.choice(everywhere), luck.choice(everywhere)
        how = luck.randrange(8)
        if how < 3 and type(holder[key]) is int:
            holder[key] += luck.choice((-2, -1, 1, 2, 10))
        elif how < 5:
            holder[key] = json.loads(json.dumps(luck.choice(ODD_VALUES)))
        elif how == 5:
            holder[key] = json.loads(json.dumps(donor[donated]))
        elif how == 6 or isinstance(holder, dict):
            del holder[key]
        else:
            holder.insert(key, json.loads(json.dumps(holder[key])))
    return data


def garbled(text, luck):
    start = luck.randrange(len(text))
    junk = "".join(luck.choices('[]{}",:\\-.e019 \n', k=luck.randrange(4)))
    return text[:start] + junk + text[start + luck.choice((0, 1, 5, len(text))) :]


@functools.cache
def mutated_save(seed):
    """Return a save with one line changed, mostly its head, since that is what will be played."""
    luck = random.Random(seed)
    fight = play_probes.random_fight(luck.choice(RULESET_IDS), seed, luck.randrange(8), count=3)
    if luck.random() < 0.3 and fight.position.standing():
        fight = fight.play(play_probes.random_declaration(fight, play_probes.Luck(seed)))
    lines = save.fight_lines(fight)
    place = luck.choice((0, 0, len(lines) - 1))
    if luck.random() < 0.15:
        lines[place] = garbled(lines[place], luck)
    else:
        lines[place] = json.dumps(mutated(json.loads(lines[place]), luck), ensure_ascii=False)
    return "\n".join(lines)


def played_among(wasm, probe, texts):
    """Check that each text is played or refused. Return how many both interpreters play."""
    played = 0
    for seed, text in enumerate(texts):
        print(f"The text of seed {seed}.")  # pytest shows this after a failure.
        outcomes = (probe(text), wasm.call(probe, text))
        for outcome in outcomes:
            if "refused" in outcome:
                assert 10 < len(outcome["refused"]) < 400
            else:
                assert all(outcome["played"])
        played += all(outcome.get("played") for outcome in outcomes)
    print(f"{played} were played.")
    return played


def test_a_mutated_fight_in_a_link_with_a_valid_checksum(wasm):
    links = [envelope.seal(mutated_save(seed)) for seed in range(400)]
    assert 20 <= played_among(wasm, mutation_probes.from_link, links) < 400


def test_mutated_compressed_bytes_with_a_valid_checksum(wasm):
    def damaged(seed):
        luck = random.Random(seed)
        data = bytearray(deflating.compress(mutated_save(seed).encode()))
        data[luck.randrange(len(data))] = luck.randrange(256)
        cut = luck.choice((len(data), luck.randrange(len(data))))
        return envelope.seal_bytes(bytes(data[:cut]))

    assert played_among(wasm, mutation_probes.from_link, map(damaged, range(100))) < 100
    # Damaged bytes are hardly ever playable, so a sound link shows that the damage is the cause.
    lines = save.fight_lines(play_probes.random_fight("osr", 0, 3))
    sound = envelope.seal_bytes(deflating.compress("\n".join(lines).encode()))
    assert played_among(wasm, mutation_probes.from_link, [sound]) == 1


def test_a_mutated_save_in_a_file(wasm):
    def file(seed):
        text, luck = export_text([mutated_save(seed)]), random.Random(seed)
        return luck.choice((text, text, garbled(text, luck)))

    assert 5 <= played_among(wasm, mutation_probes.from_export, map(file, range(150))) < 150


def test_a_mutated_script(wasm):
    def script(seed):
        luck = random.Random(seed)
        text = json.dumps(mutated(luck.choice(SCRIPTS), luck), ensure_ascii=False)
        return garbled(text, luck) if luck.random() < 0.15 else text

    assert 20 <= played_among(wasm, mutation_probes.from_script, map(script, range(400))) < 400
