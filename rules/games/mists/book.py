"""The general pages of the Mists rulebook, written with the numbers of the house rules."""

from rules.engine import capital, signed
from rules.games.mists.bashes import BASH_DIE, bash_by_the_roll
from rules.games.mists.conditions import HOLD_TABLE
from rules.games.mists.defences import DEFENCES
from rules.games.mists.records import PARTS, SCHEMA, House, Sheet
from rules.games.mists.rolls import PER_LEVEL
from rules.games.mists.ticks import TURN_SECONDS
from rules.text.rulebook import Page, page


def pages(house: House) -> tuple[Page, ...]:
    """Return the rulebook pages that do not belong to any one action."""
    return _basic_pages(house) + (_defences_page(), _holds_page())


def _basic_pages(house: House) -> tuple[Page, ...]:
    derived = [f"{SCHEMA.number_field(name).label}: {how.words}." for name, how in SCHEMA.derived]
    return (
        page(
            "fighters",
            "Fighters",
            f"Abilities are {Sheet.strength} if left out. Each tactic and defence is a skill to be "
            "learned. These numbers follow the others until you type over them:",
            " ".join(derived),
            "A fighter knows everything unless their sheet says otherwise, and always the attack "
            "and the off-hand attack. [R]",
            "The critical digit is 0. At 0 Stamina a fighter is unconscious, and at 0 Body "
            "dead. [S]",
            "A fighter who is out has no blows, drops every weapon and is in no hold. The GM may "
            "put anyone out as bound, surrendered or fled; one who flees keeps their weapons, and "
            "one at 0 comes round with 1. A natural weapon is never dropped, taken or "
            "destroyed. [R]",
        ),
        page(
            "clock",
            "The clock",
            f"A turn is {TURN_SECONDS} seconds, in which each fighter has a number of blows.",
            "They are evenly spaced, from second 0; half a blow is one every other turn. [S]",
            "At the same instant squeezes come first, then blows by Dexterity plus weapon length, "
            "and otherwise both go by the list. A defence or a Bash can spend the next blow, but "
            "only one. When the GM gives somebody the turn, their next blow is brought forward to "
            "now, free of any commitment. [R]",
        ),
        page(
            "rolls",
            "Tests and attack rolls",
            f"A test at difficulty N rolls Nd{house.test_die}, and succeeds on the score or less. "
            f"At 0 or less it needs no roll; any other is rolled. "
            "Fractions of a number round "
            f"{'up' if house.round_up else 'down'}. The GM may add or take dice from the test of a "
            "step or a break attempt. [R]",
            "An attack hits on d100 at or under the matrix value + skill + modifiers. Full skill "
            f"is Combat + {PER_LEVEL} a level, and half skill is half of each.",
            "Halves round down, and the chance is kept within 0 to 100. [R]",
            f"On a hit, {bash_by_the_roll.words}, at the attacker’s Vigor.",
            "That goes for every strike and every grapple’s first blow, but not for tackles. [R]",
        ),
        page(
            "wounds",
            "Wounds and Bashes",
            "A wound rolls its location, then damage off Stamina, at least 1. If the location roll "
            "ends in a critical digit, half the damage (rounded up) also comes off Body, even "
            "after the last Stamina. [S]",
            "A critical hit disables a limb on a d100 at or under its share of the victim’s full "
            "Body.",
            "A disabled arm drops its weapon and lets go, though a hold on it stays. A disabled "
            "leg puts the fighter prone. Falling ends one’s "
            "own holds, but not holds on one; the GM’s marking somebody prone ends none. "
            "When both are Bashed, the target rolls first. [R]",
            f"A Bash is d{BASH_DIE} + Vigor. Staggered loses the next blow, down is prone, and "
            "stunned is both. [S]",
        ),
    )


def _defences_page() -> Page:
    each = [f"{d.label}: allowed if {d.requires[0].words} [R]. {d.words}" for d in DEFENCES]
    return page(
        "defences",
        "Defences",
        "The target may choose one defence before the first blow’s roll. It spends their next "
        "blow, needs that blow unspent, and abandons nothing. Later steps and counters cannot "
        "be defended against. [R]",
        *each,
        "A weapon that hits through a bare-handed parry also wounds that arm.",
        "With the next blow that is not spent, a grapple-parrier may enter any longer grapple "
        "at its second step, if the part suits it and the hands are free. The limb is the leg "
        "for a kick, the off arm for a strike or grapple with that hand alone, and otherwise "
        "the weapon arm. A counter is rolled only if the defender may attack. [R]",
        "A grapple-parry is bare-handed too. A fist or foot is no weapon. The second wound "
        "rolls all its own dice, and its location roll only says if it is critical. [R]",
    )


def _holds_page() -> Page:
    headings = ("Held", "Attack", "Off hand", "Kick", "One hand", "Two hands", "Tackle")
    rows = [
        (capital(part.replace("-", " ")),)
        + tuple(["no" if value is None else signed(value) for value in HOLD_TABLE[part]])
        for part in PARTS
    ]
    return page(
        "holds",
        "Hands and holds",
        "A hand is free unless its arm is held or disabled, or it is holding someone. One hand "
        "means the off hand if it is free, and a tackle takes both. A weapon in a hand that is "
        "taken drops first. Being held ends none of one’s own holds. [R]",
        "Hands already on a victim are free for a new try on them. A new hold replaces the "
        "old, keeping only the subduing and the count of break attempts, and a tactic under "
        "way ends with the old hold. If no new hold is gained, the old one stays. [R]",
        "The table gives the victim’s modifiers, against any target. Under several holds all "
        "must allow an option, and the lowest modifier counts. [R]",
        (headings,) + tuple(rows),
    )
