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
            "one who is brought round at 0 has 1 point again. A natural weapon is never dropped, "
            "taken or destroyed. [R]",
        ),
        page(
            "clock",
            "The clock",
            f"A turn is {TURN_SECONDS} seconds, in which each fighter has a number of blows.",
            "They are evenly spaced, from second 0; a fighter with half a blow has one every "
            "other turn. [S]",
            "When several things happen at one instant, the squeezes of bear hugs come first. "
            "Blows follow, from the highest Dexterity plus weapon length, and ties go in the "
            "order of the list. A defence or a Bash can use up a fighter’s next blow, but never "
            "more than that one. When the GM gives somebody the turn, their next blow is brought "
            "forward to now, free of any commitment. [R]",
        ),
        page(
            "rolls",
            "Tests and attack rolls",
            f"A test at difficulty N rolls Nd{house.test_die}, and succeeds on the score or less. "
            "At a difficulty of 0 or less, it succeeds with no roll. Fractions of a number round "
            f"{'up' if house.round_up else 'down'}. The GM may add or take dice from the test of "
            "a step or a break attempt. [R]",
            "An attack hits on d100 at or under the matrix value + skill + modifiers. Full skill "
            f"is Combat + {PER_LEVEL} a level, and half skill is half of each.",
            "Halves round down, and the chance is kept within 0 to 100. [R]",
            f"{capital(bash_by_the_roll.words.format(target='the target'))}. The attacker’s Vigor "
            "is added to its die.",
            "That goes for every strike and every grapple’s first blow, but not for tackles. [R]",
        ),
        page(
            "wounds",
            "Wounds and Bashes",
            "For a wound, roll its location and then its damage. The damage is at least 1, and "
            "comes off Stamina. If the location roll ends in a critical digit, half the damage "
            "(rounded up) also comes off Body, even if no Stamina is left. [S]",
            "A critical hit may disable a limb. The chance is its Body damage as a percentage of "
            "the victim’s full Body.",
            "A disabled arm drops its weapon and lets go, though a hold on it stays. A disabled "
            "leg puts the fighter prone. A fighter who falls lets go of their victims, but is "
            "still held by anyone who held them. No hold ends when the GM marks somebody as "
            "prone. When both fighters are Bashed, the target’s Bash is rolled first. [R]",
            f"A Bash is d{BASH_DIE} + Vigor. On “staggered” the fighter loses their next blow, on "
            "“down” they fall prone, and on “stunned” they do both. [S]",
        ),
    )


def _defences_page() -> Page:
    each = [f"{d.label}: allowed if {d.requires[0].words} [R]. {d.words}" for d in DEFENCES]
    return page(
        "defences",
        "Defences",
        "The target may choose one defence before the first blow’s roll. It uses up their next "
        "blow, so they must still have that blow. It does not end a tactic of their own. Later "
        "steps and counters cannot be defended against. [R]",
        *each,
        "A weapon that hits through a bare-handed parry also wounds that arm.",
        "After catching a limb with a grapple-parry, the defender may use their next blow to "
        "begin any longer grapple at its second step, if that grapple can use the limb and their "
        "hands are free. The limb that is caught is the leg for a kick, the off arm for a strike "
        "or grapple with that hand alone, and otherwise the weapon arm. A counter is rolled only "
        "if the defender may attack. [R]",
        "A grapple-parry counts as a bare-handed parry. A fist or a foot does not count as a "
        "weapon for this. The wound to the arm has its own rolls, and its location roll only "
        "decides whether it is critical. [R]",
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
        "A hand is free unless its arm is held or disabled, or it is holding someone. A "
        "one-handed grapple uses the off hand if that is free, and a tackle uses both hands. A "
        "fighter who needs their weapon hand drops the weapon first. A fighter who is grabbed "
        "keeps their own holds. [R]",
        "A fighter may use the hands that hold a victim for a new grapple on that victim. The new "
        "hold replaces the old one, and ends any tactic that was under way. A subdued victim "
        "stays subdued, and their earlier tries to break free still count. If no new hold is "
        "gained, the old one stays. [R]",
        "The table gives the modifiers to the victim’s own rolls, whoever their target is. A "
        "victim of several holds can do only what all of them allow, and takes the lowest "
        "modifier. [R]",
        (headings,) + tuple(rows),
    )
