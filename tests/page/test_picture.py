import itertools
import random
from xml.etree import ElementTree

import pytest

from rules.formats import script
from rules.games.common.tokens import BEASTS
from tests.support import paper_page  # noqa: F401  (stands in for the browser)
from tests.support.scenes import PINNED, SCENES, SWALLOWED, scene
from web.app.fight.figurines import GROUND, HEIGHT, WIDTH
from web.app.fight.picture import drawn, placed
from web.app.fight.picture import token as picture_token
from web.app.fight.scene import LOW_MARGIN
from web.app.fight.silhouettes import SILHOUETTES

SETS_OF_LABELS = {"when-tall": 0, "when-low": LOW_MARGIN}  # how far each may reach past the sides
CROWDS = {
    "a duel": [(1, 2)],
    "five on one": [(n, 2) for n in (1, 3, 4, 5, 6)],
    "one on three": [(1, n) for n in (2, 3, 4)],
    "a chain": [(3, 1), (1, 2), (2, 4)],
    "a mob behind each": [(3, 1), (4, 1), (5, 1), (6, 2), (7, 2), (8, 2)],
}


def cast_of(name):
    return placed(*scene(*SCENES[name]))


def drawing(*arguments):
    return ElementTree.fromstring(drawn(*scene(*arguments), lambda hold: None).text)


def labels(picture, shown="when-tall"):
    found = picture.findall(f".//g[@class='{shown}']/g[@class='hold-label']/text")
    return sorted(text.text for text in found)


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def height(figurine):
    return figurine.box()[3] - figurine.box()[1]


def check_the_frame(cast):
    for left, top, right, bottom in [figurine.box() for figurine in cast.values()]:
        assert 0 <= left <= right <= WIDTH
        assert 0 <= top <= bottom <= GROUND


def check_the_words(picture):
    """Check that no pill or name leaves the frame or covers another, in either set."""
    for shown, margin in SETS_OF_LABELS.items():
        group, boxes = picture.find(f".//g[@class='{shown}']"), []
        for pill in group.iter("rect"):
            x, y, across, down = (int(pill.get(key)) for key in ("x", "y", "width", "height"))
            boxes.append((x, y, x + across, y + down))
        for name in group.findall("g[@class='names']/text"):
            x, y, across = (int(name.get(key)) for key in ("x", "y", "textLength"))
            boxes.append((x - across // 2, y - 8, x + across // 2, y + 2))
        for left, top, right, bottom in boxes:
            assert -margin <= left < right <= WIDTH + margin
            assert 0 <= top < bottom <= HEIGHT
        assert not any(overlap(*two) for two in itertools.combinations(boxes, 2))


@pytest.mark.parametrize("name", CROWDS)
def test_everyone_in_a_hold_is_in_the_frame_and_no_head_hides_another(name):
    cast = placed(*scene("osr", ", ".join("ABCDEFGHI"), CROWDS[name]))
    assert set(cast) == {who for pair in CROWDS[name] for who in pair}
    heads = [complex(*figurine.joint("head")) for figurine in cast.values()]
    assert all(12 < head.real < WIDTH - 12 and 12 < head.imag < HEIGHT - 12 for head in heads)
    assert min(abs(one - other) for n, one in enumerate(heads) for other in heads[:n]) > 26


@pytest.mark.parametrize("name", ["one on three", "one on both", "five on one", "eight on one"])
def test_a_crowd_stands_on_both_sides_and_no_body_covers_another(name):
    cast = cast_of(name)
    holds = SCENES[name][2]
    centre = cast[(set(holds[0][:2]) & set(holds[1][:2])).pop()]
    on_the_left = sum(figurine.x < centre.x for figurine in cast.values())
    assert on_the_left in (len(holds) // 2, (len(holds) + 1) // 2)
    boxes = [figurine.box() for figurine in cast.values()]
    assert not any(overlap(*two) for two in itertools.combinations(boxes, 2))


@pytest.mark.parametrize("name", SCENES)
def test_every_hold_is_labelled_and_nothing_leaves_the_frame_or_covers_a_label(name):
    picture = drawing(*SCENES[name])
    check_the_frame(cast_of(name))
    check_the_words(picture)
    for shown in SETS_OF_LABELS:
        counts = [int(label.partition("×")[2] or 1) for label in labels(picture, shown)]
        assert sum(counts) == len(scene(*SCENES[name])[1].holds)


@pytest.mark.parametrize("seed", range(150))
def test_any_tangle_of_holds_stays_in_the_frame(seed):
    rng = random.Random(seed)
    kinds = ["Man", "Ogre", "Crocodile", "Octopus", "Bat", "A creature with a very long name"]
    sizes = ["tiny", "small", "medium", "medium", "large", "gargantuan"]
    count = rng.randint(2, 9)
    fighters = ", ".join(f"{rng.choice(kinds)} {n}:{rng.choice(sizes)}" for n in range(count))
    ways = [{}, {}, PINNED, SWALLOWED, {"thing": "web"}, {"weapon": "a tentacle with a long name"}]
    holds = [(*rng.sample(range(1, count + 1), 2), rng.choice(ways)) for _ in range(count)]
    arguments = ("5e", fighters, holds, rng.sample(range(1, count + 1), 1))
    check_the_frame(placed(*scene(*arguments)))
    check_the_words(drawing(*arguments))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a choke", ["choke"]),
        ("a takedown", ["pinned"]),
        ("a tentacle", ["tentacle"]),
        ("pinned by a beast", ["pinned"]),
        ("swallowed", ["swallowed"]),
        ("two engulfed", ["engulfed ×2"]),
        ("a web", ["web"]),
        ("one on three", ["tentacle ×3"]),
        ("five on one", ["grabbed ×5"]),
        ("every limb", ["head", "leg", "off arm", "weapon arm"]),
    ],
)
def test_a_label_says_what_the_hold_is(name, words):
    assert labels(drawing(*SCENES[name])) == words


@pytest.mark.parametrize("token", [row[0] for row in BEASTS])
def test_every_beast_has_measurements(token):
    assert token in SILHOUETTES


@pytest.mark.parametrize(
    ("attack", "token"),
    [("tentacles", "floating-tentacles"), ("bite", "werewolf"), ("axe", "swordman")],
)
def test_a_creature_with_an_unknown_name_goes_by_its_attack(attack, token):
    fighters = [{"name": "Glorp", "weapon": {"name": attack}}, {"name": "Ana"}]
    position = script.play({"ruleset": "osr", "fighters": fighters}).fight.position
    assert picture_token(position, position.fighter(1)) == token


def test_a_beast_is_its_silhouette_on_the_ground_and_faces_its_opponent():
    for fighters, beast, facing in (("Ana, Wolf", 2, -1), ("Wolf, Ana", 1, 1)):
        wolf = placed(*scene("osr", fighters))[beast]
        assert (wolf.facing, wolf.box()[3]) == (facing, GROUND)
        picture = drawing("osr", fighters)
        assert picture.find(".//use[@class='beast']").get("href").endswith("/icon-wolf.svg#wolf")
        assert len(picture.findall(".//circle[@class='head']")) == 1


@pytest.mark.parametrize("name", ["Wolf", "Bron"])
def test_a_larger_size_on_the_sheet_is_drawn_larger(name):
    sizes = ("tiny", "small", "medium", "large", "huge", "gargantuan")
    casts = [placed(*scene("5e", f"Ana, {name}:{size}")) for size in sizes]
    ratios = [height(cast[2]) / height(cast[1]) for cast in casts]
    assert all(larger > 1.2 * smaller for smaller, larger in itertools.pairwise(ratios))


@pytest.mark.parametrize(
    "names", [("Goblin", "Bandit", "Ogre", "Hill giant"), ("Rat", "Octopus", "Giant octopus")]
)
def test_a_game_without_sizes_draws_each_creature_at_its_usual_size(names):
    casts = [placed(*scene("osr", f"Ana, {name}")) for name in names]
    ratios = [height(cast[2]) / height(cast[1]) for cast in casts]
    assert all(larger > 1.2 * smaller for smaller, larger in itertools.pairwise(ratios))


@pytest.mark.parametrize(
    "name", ["a takedown", "pinned by a beast", "pinned by an ogre", "a pinned beast"]
)
def test_a_pinned_victim_lies_flat_under_the_holder(name):
    cast = cast_of(name)
    holder, victim = (cast[who] for who in SCENES[name][2][0][:2])
    left, top, right, bottom = victim.box()
    assert right - left > 2 * (bottom - top)
    assert left < holder.x < right
    assert holder.box()[1] < top < holder.box()[3] < bottom == GROUND


def test_a_prone_person_lies_down_and_a_prone_beast_is_on_its_back():
    standing, prone = placed(*scene("5e", "Ana, Moor wolf")), cast_of("both prone")
    assert all(height(prone[who]) < 0.7 * height(standing[who]) for who in (1, 2))
    picture = drawing(*SCENES["both prone"])
    assert picture.find(".//use[@class='beast']").get("transform").split()[-1].startswith("-")
    assert picture.find(".//g[@class='state']/text").text == "prone"


@pytest.mark.parametrize(
    "name", ["swallowed", "swallowed, with a rescuer", "two engulfed", "swallowed twice over"]
)
def test_a_swallowed_victim_is_seen_inside_the_swallower(name):
    cast, holds = cast_of(name), SCENES[name][2]
    for holder, victim, _ in holds:
        x, y, across, down = cast[holder].belly(sum(hold[0] == holder for hold in holds))
        for outer in (cast[holder].box(), (x - across, y - down, x + across, y + down)):
            left, top, right, bottom = cast[victim].box()
            assert outer[0] < left < right < outer[2]
            assert outer[1] < top < bottom < outer[3]
    # The victim is drawn after the belly, and so is not hidden by it.
    classes = [part.get("class") for part in drawing(*SCENES[name]).iter()]
    assert "head" in classes[len(classes) - classes[::-1].index("belly") :]


def test_a_web_is_drawn_on_its_victim_though_its_spinner_is_not_shown():
    holds = [(3, 1, {"kind": "restrained", "thing": "web"})]
    picture = drawing("5e", "Ana, Cade, Giant spider", holds)
    assert picture.find(".//use[@class='beast']") is None
    assert picture.find(".//path[@class='mesh']") is not None
    assert labels(picture) == ["web"]
