"""The Bash, a roll of d10 plus Vigor on a table, which can stagger or knock down a fighter."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import (
    NOBODY,
    Choice,
    Effect,
    Factor,
    Outcome,
    Roll,
    decide,
    effect,
    either,
    fall,
    formula,
    has_own_unknown,
    is_the_gms,
    known_and_unknown,
    number,
    span,
    terms_of,
)
from rules.games.common.tables import is_edited
from rules.games.mists import tables
from rules.games.mists.records import BASH_DIGITS, ActionContext
from rules.games.mists.tables import band_of

BASH_DIE = 10
_FLOORING = ("down", "stunned")


def _result(row: str, words: str, phrase: str, spends: bool) -> tuple[str, Effect[ActionContext]]:
    """Return a row of the Bash table, paired with its effect on the target."""

    def suffer(context: ActionContext) -> None:
        context.runner.note(phrase, context.target.name)
        if spends:
            context.runner.change(context.whom, spent=True)
        if row in _FLOORING:
            fall(context.runner, context.whom)

    return row, Effect("{target} " + words, suffer)


_RESULTS = (
    _result("down", "is knocked down", "knocked-down", spends=False),
    _result("stunned", "is knocked down and loses a blow", "stunned", spends=True),
    _result("staggered", "loses a blow", "staggered", spends=True),
    _result("no-effect", "shrugs it off", "no-effect", spends=False),
)


def _outcome_name(row: str) -> str:
    """Return a table row's name as the name of an outcome, in quotes and without hyphens."""
    return f"“{row.replace('-', ' ')}”"


def bash_outcomes(*then: Effect[ActionContext]) -> tuple[Outcome[ActionContext], ...]:
    """Return an outcome for each row of the Bash table, each followed by the effects in `then`.

    The outcomes that knock the target down are the action's goal.
    """
    return tuple(
        [Outcome(_outcome_name(row), e, *then, is_goal=row in _FLOORING) for row, e in _RESULTS]
    )


def _floors_at_the_top(rows: Sequence[tuple[str, int, int]]) -> bool:
    """Say whether the table's last two rows are the ones that knock down, as they are unedited."""
    return sorted([row for row, _, _ in rows[-2:]]) == list(_FLOORING)


def _totals(rows: Sequence[tuple[str, int, int]]) -> list[tuple[str, str]]:
    """List each row of the Bash table, with words for the totals that give it."""
    bands = [(row, f"{low} to {high}") for row, low, high in rows[1:-1]]
    ends = [(rows[0][0], f"{rows[0][2]} or less"), (rows[-1][0], f"{rows[-1][1]} or more")]
    return ends[:1] + bands + ends[1:]


def roll_bash(context: ActionContext, bonus: Factor | None = None, is_to_floor: bool = True) -> str:
    """Roll the actor's Bash on the target, and return the outcome's name without applying it.

    With `is_to_floor`, the roll shows the number that it needs to knock the target down.
    """
    runner, house, target = context.runner, context.position.house, context.target.name
    factors = [(number(context.actor, "vigor"), ("vigor",))] + ([bonus] if bonus else [])
    amounts, rows = [amount for amount, _ in factors], tables.bands(house, "bash")
    purpose = ("own-bash" if house.cells and is_edited(house, "bash") else "bash", target)
    added, most = span(runner, amounts)
    terms, tops = terms_of(runner, factors), [high for _, _, high in rows[:-1]]
    cuts = tuple(sorted({top - extreme for top in tops for extreme in (added, most)}))
    roll = Roll(context.actor.name, purpose, 1, BASH_DIE, cuts, None, terms, is_open=added != most)
    has_need = is_to_floor and _floors_at_the_top(rows)
    if has_need:
        is_blind = has_own_unknown(runner, roll.who, factors)
        with_need = ((rows[-2][1], ("to-floor",)),) + terms
        roll = replace(roll, terms=with_need, rolls_high=True, is_blind=is_blind)
    if added == most:
        table = tuple(zip(cuts + (BASH_DIE,), [row.replace("-", " ") for row, _, _ in rows]))
        need = rows[-2][1] - added if has_need else None
        roll = replace(roll, need=need, rolls_high=True, rows=table)
    if is_the_gms(runner, roll.who, factors):
        names = tuple([row.replace("-", " ") for row, _, _ in rows])
        return _outcome_name(
            names[runner.ask(Choice(NOBODY, ("ask-roll", purpose, roll.who), names))]
        )
    die = runner.roll(roll)
    results = either([f"{words} ({row.replace('-', ' ')})" for row, words in _totals(rows)])
    question = ("ask-bash", roll.who, target, die + known_and_unknown(terms)[0], results)
    return decide(
        runner, amounts, lambda total: _outcome_name(band_of(rows, die + total)), question
    )


_PLAIN_OUTCOMES = bash_outcomes()


def bash(context: ActionContext, whom: int, bonus: Factor | None = None) -> None:
    """Roll a Bash on a fighter with the actor's Vigor and apply it, unless the fighter is out."""
    if not context.position.fighter(whom).out:
        bashing = context.between(context.who, whom)
        name = roll_bash(bashing, bonus, is_to_floor=False)
        next(outcome for outcome in _PLAIN_OUTCOMES if outcome.name == name).bring_about(bashing)


@effect(
    f"a hit whose roll ends in {' or '.join(map(str, BASH_DIGITS))} is also a Bash, which may "
    "stagger {target} or knock them down",
    is_aside=True,
)
def bash_by_the_roll(context: ActionContext) -> None:
    if context.face % 10 in BASH_DIGITS:
        bash(context, context.whom)


@formula("a total that knocks down")
def _total_to_floor(context: ActionContext) -> str:
    rows = tables.bands(context.position.house, "bash")
    if _floors_at_the_top(rows):
        return f"{rows[-2][1]} or more"
    return ", or ".join([words for row, words in _totals(rows) if row in _FLOORING])


def bashes(both: bool, bonus: int = 0) -> Effect[ActionContext]:
    """Return an effect that Bashes the actor. With `both`, it Bashes the target first."""

    def apply(context: ActionContext) -> None:
        for whom in (context.whom, context.who) if both else (context.who,):
            bash(context, whom, momentum(bonus))

    roll = f"d{BASH_DIE} + {{actor}}’s Vigor" + f" + {bonus}" * bool(bonus)
    words = (
        f"either fighter may fall: {{actor}} rolls {roll} (a Bash) once for {{target}} and once "
        "for {actor}, and each falls on {total}"
        if both
        else "{actor} may fall, and a high Vigor makes that more likely: "
        f"{{actor}} rolls {roll} (a Bash), and falls on {{total}}"
    )
    return Effect(words, apply, {"total": _total_to_floor}, risk="you may fall")


def momentum(bonus: int) -> Factor:
    """Return the bonus that the weight of a tackle adds to a Bash."""
    return bonus, ("momentum",)
