"""The damage that a bearhug or a choke deals each round."""

from rules.engine import NO_DICE, Dice, Effect, Formula, deal_damage, put_out_if_empty
from rules.games.common.round_records import HIT_POINTS
from rules.games.osr.records import CRUSH_DAMAGE, CRUSHES_IF_HIGHER, ActionContext, Hold, Runner
from rules.games.osr.rolls import comparison_words, is_higher

WHEN = (
    "The damage comes when the hold is taken and at the start of each of the holder’s later turns, "
    "but never twice in a round. [R]"
)


def damage_of(runner: Runner, hold: Hold) -> Dice | int | None:
    """Return a hold's crushing damage: dice, a fixed amount, or None if the dice are unknown."""
    dice = runner.position.fighter(hold.holder).sheet.crush
    if dice != NO_DICE and hold.kind == "bearhug":
        return dice
    return (
        CRUSH_DAMAGE
        if is_higher(runner, hold.holder, hold.victim, CRUSHES_IF_HIGHER[hold.kind])
        else 0
    )


def crush(runner: Runner, hold: Hold) -> None:
    """Deal a hold's crushing damage, unless it has already been dealt in this round."""
    pair = (hold.holder, hold.victim)
    damage = 0 if pair in runner.position.crushed else damage_of(runner, hold)
    if damage == 0:
        return
    holder, victim = [runner.position.fighter(who).name for who in pair]
    if isinstance(damage, int):
        runner.lose(hold.victim, HIT_POINTS, damage)
    else:
        damage = deal_damage(runner, hold.holder, hold.victim, damage, HIT_POINTS, "crush-die")
    runner.set(crushed=runner.position.crushed + (pair,))
    if damage:
        runner.note("crushes", holder, victim, damage)
    else:
        runner.note("does-no-harm", holder, victim)
    put_out_if_empty(runner, hold.victim)


def crushes(kind: str) -> Effect[ActionContext]:
    """Return the effect in which a new hold, a "bearhug" or a "choke", deals its first damage."""

    def hold(context: ActionContext) -> Hold:
        return Hold(context.who, context.whom, "body", kind)

    def words(context: ActionContext) -> str:
        damage = damage_of(context.runner, hold(context))
        if damage is None:
            return "may crush each round, for what the GM says"
        return f"crushes for {damage} damage a round"

    usual = f"crushes for {CRUSH_DAMAGE} damage a round if " + comparison_words(
        CRUSHES_IF_HIGHER[kind]
    )
    return Effect(
        "the hold {crushes}",
        lambda context: crush(context.runner, hold(context)),
        {"crushes": Formula(usual, words)},
        is_aside=True,
    )
