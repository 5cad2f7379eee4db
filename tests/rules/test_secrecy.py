"""Nothing that the players are given tells a foe's numbers.

The lists here are written out, and never read from the code that they check. To show the players
one more thing, change them and the list in docs/playing.md.
"""

from dataclasses import replace
from itertools import count

import pytest

from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.engine.fields import Flag, Many, Maybe, Named, Number, OneOf, Shape
from rules.engine.fight import Fight
from rules.engine.questions import Rolled
from rules.engine.rulings import CARRY_ON
from rules.formats import link
from rules.games.catalogue import RULESET_IDS, about
from rules.text.posts import for_players, turn_message
from tests.support.passing_probes import opened
from tests.support.play_probes import Luck, new_fight, random_declaration

HIDDEN = {
    "osr": "strength dexterity constitution intelligence wisdom charisma hp ac attack_bonus crush "
    "resists holds",
    "mists": "strength dexterity constitution charisma combat vigor stamina body armor levels "
    "critical_digits",
    "5e": "hp ac initiative strength dexterity proficiency athletics acrobatics strength_save "
    "dexterity_save grapple_dc unarmed",
    "3.5": "hp ac initiative bab strength dexterity unarmed escape_artist concentration grapple "
    "touch_ac footing",
    "pf1": "hp ac initiative bab strength dexterity unarmed escape_artist concentration cmb cmd "
    "cmb_grapple cmd_grapple cmb_trip cmd_trip cmb_disarm cmd_disarm cmb_bull_rush cmd_bull_rush",
    "pf2": "hp ac initiative athletics fortitude reflex acrobatics unarmed assurance",
}
SEEN = {
    "osr": "weapon spares attacks knows token",
    "mists": "weapon spares blows knows token derived",
    "5e": "size weapon naturals spares feats holds swallow attacks immune token derived",
    "3.5": "size weapon naturals spares feats holds swallow constrict stable token derived",
    "pf1": "size weapon naturals spares feats holds swallow constrict untrippable token derived",
    "pf2": "size weapon naturals spares feats holds swallow constrict token derived",
}
HIDDEN_OF_A_WEAPON = {
    "osr": "damage",
    "mists": "",  # a weapon is only a name there
    "5e": "bonus damage",
    "3.5": "bonus damage",
    "pf1": "bonus damage",
    "pf2": "bonus damage",
}
SECRETS = [(game, name) for game in RULESET_IDS for name in HIDDEN[game].split()]
SECRETS += [(g, f"weapon.{name}") for g in RULESET_IDS for name in HIDDEN_OF_A_WEAPON[g].split()]


@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
def test_the_players_link_hides_just_what_is_listed(ruleset_id):
    hidden, seen = HIDDEN[ruleset_id].split(), SEEN[ruleset_id].split()
    for seed in range(12):
        fight = new_fight(ruleset_id, Luck(seed), 2)
        kinds = fight.ruleset.schema.sheet.kinds
        assert sorted(kinds) == sorted(hidden + seen)
        friend, foe = opened(link.whole_link(for_players(fight, "Party"))).position.fighters
        assert friend == fight.position.fighters[0]
        assert [name for name in hidden if getattr(foe.sheet, name) != kinds[name].unknown] == []
        assert str(foe.weapon) == str(fight.position.fighters[1].weapon)


def another(kind, value):
    """A value of this kind that is near this one."""
    if isinstance(kind, Maybe):
        return another(kind.kind, value)
    if isinstance(kind, Number):
        return kind.low + 1 if value is None else value + 1 if value < kind.high else value - 1
    if isinstance(kind, Flag):
        return not value
    if isinstance(kind, OneOf):
        return next(option for option in kind.options if option != value)
    if isinstance(kind, Named):
        return () if value else (("grapple", 1),)
    if isinstance(kind, Many):
        return value[1:] if value else (another(kind.kind, None),)
    if isinstance(kind, Shape):
        return None if value else kind.record(*[another(f.kind, None) for f in kind.fields])
    return replace(value, plus=value.plus + 1) if value else Dice(1, 4)


def with_another(ruleset, fighter, name):
    """The fighter with one number changed."""
    if not name.startswith("weapon."):
        value = another(ruleset.schema.sheet.kinds[name], getattr(fighter.sheet, name))
        return replace(fighter, sheet=replace(fighter.sheet, **{name: value}))
    if not fighter.weapon:
        return fighter
    part = name.removeprefix("weapon.")
    value = ruleset.schema.weapon.kinds[part].read("1d3+1" if part == "damage" else 1)
    weapon = replace(fighter.weapon, **{part: value})
    return replace(fighter, weapon=weapon, sheet=replace(fighter.sheet, weapon=weapon))


def same_luck(step):
    """Gives two fights the same dice, even if one of them rolls more at once."""
    seeds = count(step * 1000)
    return lambda question: Luck(next(seeds)).supply(question)


def course_of(fight):
    """What happened, taken from the dice and the position. No word of the log counts here."""
    at = fight.position
    rolls = [item for entry in fight.entries for item in entry.log if isinstance(item, Rolled)]
    return (
        [(roll.who, roll.purpose[0], degree(fight.ruleset, roll)) for roll in rolls],
        [entry.verdict for entry in fight.entries],
        [replace(fighter, sheet=None, weapon=None, carried=()) for fighter in at.fighters],
        [fighter.weapon for fighter in at.fighters if fighter.side == "Party"],  # if picked up
        [(hold.holder, hold.victim, hold.part, is_secure(at, hold)) for hold in at.holds],
        at.actor,
    )


def degree(ruleset, roll):
    """Which marks the roll has reached. In PF2, ten over or under is a result of its own."""
    if roll.need is None:
        return None
    over = roll.result - roll.need if roll.rolls_high else roll.need - roll.result
    return [over >= mark for mark in ((-9, 0, 10) if ruleset.id == "pf2" else (0,))]


def is_secure(at, hold):
    return getattr(hold, "secure_until", 0) > at.time()


def told_to_the_players(fight):
    theirs = for_players(fight, "Party")
    return theirs.entries, theirs.position, link.whole_link(theirs), turn_message(theirs, 2000)


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset_id", "name"), SECRETS)
def test_two_fights_that_went_alike_tell_the_players_the_same(ruleset_id, name):
    compared = 0
    for seed in range(6):
        luck, ruleset = Luck(seed), about(ruleset_id).rules()
        drawn = new_fight(ruleset_id, luck, 4).position
        ones = [ruleset.recruit(f.id, f.name, f.side, f.sheet) for f in drawn.fighters]
        others = [f if f.side == "Party" else with_another(ruleset, f, name) for f in ones]
        starts = [ruleset.schema.position.record(drawn.house, tuple(fs)) for fs in (ones, others)]
        pair = [Fight(ruleset, "x", "X", at, origin="x") for at in starts]
        move = CARRY_ON
        for step in range(12):
            try:
                pair = [fight.play(move, same_luck(seed * 100 + step)) for fight in pair]
            except Refusal:
                break
            if course_of(pair[0]) != course_of(pair[1]) or pair[0].position.is_decided():
                break
            assert told_to_the_players(pair[0]) == told_to_the_players(pair[1])
            compared += pair[0].position != pair[1].position and step > 0
            move = random_declaration(pair[0], luck)
    assert compared
