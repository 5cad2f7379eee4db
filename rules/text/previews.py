"""All that is said of a declaration before it is rolled. It comes from a rehearsal of the rule."""

from dataclasses import dataclass, replace

from rules.analysis.branches import odds_range
from rules.analysis.rehearsal import RehearsedRun, rehearse_onwards
from rules.engine import (
    DONE,
    EXTRA_DICE,
    HIT,
    MISS,
    NEVER,
    AnyAction,
    AnyContext,
    AnyOutcome,
    AnyPosition,
    Declaration,
    Field,
    Roll,
    RuleSet,
    Term,
    capital,
    distinct,
    listed,
)
from rules.text.figures import shares
from rules.text.narration import dice_words, need_words, purpose_words
from rules.text.options import progress
from rules.text.phrases import wording_of
from rules.text.pickers import Picker, pickers_for

UNKNOWN = "?"  # This stands for a chance that depends on an unknown number.
_GRADED_FROM = 4  # An action with this many outcomes shows the chance of each.
# These warn of what happens before any roll, by the key of the phrase that the log will have.
_WARNINGS = {
    "lets-go": "This lets go of {1}.",
    "drops": "{0} will drop the {1} to do this.",
    "abandons": "This abandons the {1}.",
    "hold-ends-tactic": "This ends {0}’s hold on {1}.",
}


@dataclass(frozen=True)
class Prospect:
    """One outcome that a declaration can have, with the roll that leads to it."""

    outcome: AnyOutcome
    words: str
    roll: Roll | None  # This roll decides the outcome.
    results: (
        tuple[int, int] | None
    )  # These results lead to it. It is None if unknown numbers matter.
    chance: str = ""  # This is given where the results alone would not tell the chance.
    is_only_harm: bool = False  # The words only say that the actor may be hurt on the way.

    def line(self) -> str:
        """Return the outcome in words, to be shown after `faces`."""
        words = self.words or "nothing comes of it"
        has_chance = self.results and self.chance != UNKNOWN
        name = f"{self.outcome.name}, {self.chance}" if has_chance else self.outcome.name
        return capital(f"{name}: {words}" if self.chance else words)

    def faces(self) -> str:
        """Return a short label: the results, such as "5+" or "1–4", or else a chance or word."""
        if self.roll is None or self.results is None:
            is_wanted = self.outcome.is_goal or self.outcome.goes_on
            return self.chance.replace(UNKNOWN, "") or ("Works" if is_wanted else "Fails")
        low, high = self.results
        if self.results == self.roll.limits():
            return "Any roll"
        is_top = high == self.roll.limits()[1]
        return str(low) if low == high else f"{low}+" if is_top else f"{low}–{high}"


@dataclass(frozen=True)
class Preview:
    """All that is shown about a declaration before it is rolled."""

    title: str
    progress: str
    roll: Roll | None  # This is the first roll.
    prospects: tuple[Prospect, ...]
    gain: str  # This says what a hit brings, after any roll that can prevent it.
    outlook: str  # This says everything else that can follow.
    table: tuple[Prospect, ...]  # These are the prospects that one roll tells apart.
    remarks: str  # This is the outlook without what is in the table.
    warnings: tuple[str, ...]
    pickers: tuple[Picker, ...]
    inputs: tuple[Field, ...]
    stages: tuple[Roll, ...]  # These are all the rolls in order, where `roll` is not enough.
    rolls: tuple[Roll, ...]  # These are the rolls on the plainest way to the action's goal.
    # Each is one of those rolls, and a term that it has too if unknown numbers allow.
    perhaps: tuple[tuple[Roll, Term], ...]
    may_hurt_the_actor: bool  # That may happen before the outcome is known.
    begins_with_roll: bool  # No question comes before `roll`, however things go.


def preview(ruleset: RuleSet, position: AnyPosition, declared: Declaration) -> Preview:
    """Return the preview of a complete, allowed declaration."""
    context = ruleset.context_for(position, declared)
    action = ruleset.action_of(context)
    steps = rehearse_onwards(ruleset, ruleset.open_limits(position, declared).if_met, declared)
    runs = steps[0]
    stages = _stages(ruleset, runs)
    prospects = _prospects(ruleset, declared.who, action, runs, bool(stages))
    first = _agreed([run.throws[0].roll for run in runs if run.throws])
    rolls, perhaps = _way_to_the_goal(ruleset, declared.who, runs)
    if first and rolls and not first.count:  # The number of dice is unknown.
        needs = distinct([run.throws[0].roll.need for run in runs if run.throws])
        rolls = (replace(first, need=None if needs[1:] else needs[0]),) + rolls[1:]
    first = first and _with_possible_terms(first, perhaps)
    pickers = pickers_for(ruleset, context)

    outlook = [f"No {p.field}: {p.why_closed()}." for p in pickers if p.why_closed()]
    table = [p for p in prospects if stages or p.outcome.name not in (HIT, MISS, DONE)]
    untabled = [prospect for prospect in prospects if prospect not in table]
    tabled = _table_words(first, table)
    outlook += tabled + _this_step(untabled)
    outlook += ["If this step works, the move goes on."] * bool(steps[1:])
    for later, later_runs in zip(action.steps()[1:], steps[1:]):
        later_prospects = _prospects(ruleset, declared.who, later, later_runs)
        outlook.append(_later_step(ruleset.turns.word, later_prospects))
    asides = [h.words for run in runs for h in run.happenings if h.effect.is_aside and h.words]
    outlook += [f"{capital(words)}." for words in distinct(asides)]
    gains = _way_to_a_hit(ruleset, first, untabled)
    gains += [f"On a hit, {p.words}." for p in untabled if p.outcome.name == HIT and p.words]
    consulted = [field for run in runs for field in run.consulted]
    return Preview(
        _title(action, context),
        _progress(action, runs),
        first,
        tuple(prospects),
        " ".join(gains),
        " ".join(outlook),
        tuple(table),
        " ".join([sentence for sentence in outlook if sentence not in tabled]),
        tuple(
            _warnings(context, runs) + ruleset.captions.warnings(context, action.cost.of(context))
        ),
        tuple([picker for picker in pickers if not picker.why_closed()]),
        tuple([field for n, field in enumerate(consulted) if consulted.index(field) == n]),
        tuple([_with_possible_terms(stage, perhaps) for stage in stages]),
        rolls,
        perhaps,
        bool(_harm_on_the_way(ruleset, declared.who, runs)),
        all([run.throws and not run.asks_first for run in runs]),
    )


def _title(action: AnyAction, context: AnyContext) -> str:
    """Return the title of an action's preview, with its target or step where it has one."""
    if action.step > 1:
        return f"{'Continue' if action.then else 'Finish'} {action.label.lower()}"
    if action.targeting.caption:
        is_long = action.label.count(" ") > 1  # A long label would run into the name.
        return f"{action.label}{':' * is_long} {action.targeting.words(context)}"
    if not context.whom:
        return action.label
    return f"{action.label}{':' if ' ' in action.label else ''} {context.target.name}"


def _progress(action: AnyAction, runs: list[RehearsedRun]) -> str:
    """Return which step this is and perhaps its chance, or "" for an action's first step."""
    if action.step == 1:
        return ""
    if not action.then or any([run.world for run in runs]):
        return progress(action)
    chance = sum([run.chance for run in runs if run.outcome.goes_on], NEVER)
    return f"{progress(action)} · this step {chance.percent()}"


def _agreed(rolls: list[Roll]) -> Roll | None:
    """Return one roll that stands for all of these, or None if there are none.

    It is an open roll if unknown numbers make them differ.
    """
    if all([roll == rolls[0] for roll in rolls]):
        return rolls[0] if rolls else None
    one = rolls[0]
    count = one.count if all([roll.count == one.count for roll in rolls]) else 0
    is_blind = any([roll.is_blind for roll in rolls])
    return Roll(one.who, one.purpose, count, one.sides, is_open=True, is_blind=is_blind)


def _stages(ruleset: RuleSet, runs: list[RehearsedRun]) -> tuple[Roll, ...]:
    """Return the rolls that a preview lists in turn, or () if its first roll is enough.

    Each is taken from the first run that has it. Rolls that only settle damage are left out.
    """
    rolls = [[_before_extra_dice(throw.roll) for throw in run.throws] for run in runs]
    styles = wording_of(ruleset).styles
    if not any([r.against or "stage" in styles(r.purpose) for way in rolls for r in way]):
        return ()
    stages: list[Roll] = []
    for way in rolls:
        place = 0
        for roll in way:
            known = [stage.purpose for stage in stages]
            if roll.purpose in known:
                place = known.index(roll.purpose) + 1
            elif (roll.terms or "stage" in styles(roll.purpose)) and "aside" not in styles(
                roll.purpose
            ):
                stages.insert(place, roll)
                place += 1
    return tuple(stages)


def _way_to_the_goal(
    ruleset: RuleSet, who: int, runs: list[RehearsedRun]
) -> tuple[tuple[Roll, ...], tuple[tuple[Roll, Term], ...]]:
    """Return the rolls of the shortest run that succeeds, or else of the shortest of all.

    Where unknown numbers only add terms to a roll, it is given without them, and they come second.
    """
    ranks = [(not run.outcome.is_success(), len(run.throws), n) for n, run in enumerate(runs)]
    shortest = [runs[n] for fails, length, n in ranks if (fails, length) == min(ranks)[:2]]
    # A run that fails on the same rolls shows which of their terms are not certain.
    purposes = [[throw.roll.purpose for throw in run.throws] for run in shortest[:1] + runs]
    alike = [run for run, own in zip(runs, purposes[1:]) if own == purposes[0]]

    def by_place(among: list[RehearsedRun]) -> list[tuple[Roll, ...]]:
        among = [run for run in among if not _harm_on_the_way(ruleset, who, [run])] or among
        return list(zip(*[[_before_extra_dice(t.roll) for t in run.throws] for run in among]))

    way: list[Roll] = []
    perhaps: list[tuple[Roll, Term]] = []
    for succeeding, rolls in zip(by_place(shortest), by_place(alike)):
        plain = min(rolls, key=_term_count)
        more = [term for roll in rolls for term in roll.terms if term not in plain.terms]
        is_plain = plain.terms and all([t in roll.terms for roll in rolls for t in plain.terms])
        if more and is_plain and plain.rolls_high:
            way.append(replace(plain, need=None, is_open=True))
            perhaps += [(way[-1], term) for term in more]
        else:
            way.append(_agreed(list(succeeding)) or min(succeeding, key=_term_count))
    return tuple(way), tuple(distinct(perhaps))


def _with_possible_terms(roll: Roll, perhaps: tuple[tuple[Roll, Term], ...]) -> Roll:
    """Return a roll with each term that unknown numbers may add to it, as an unknown term."""
    own = [pair for pair in perhaps if (pair[0].who, pair[0].purpose) == (roll.who, roll.purpose)]
    unknown = tuple([(None, source) for _, (_, source) in own])
    return replace(own[0][0], terms=own[0][0].terms + unknown) if own else roll


def _term_count(roll: Roll) -> int:
    return len(roll.terms)


def _before_extra_dice(roll: Roll) -> Roll:
    """Return a roll as it stands before a lasting effect's dice, whose term is left at 0."""
    added = sum([term[0] or 0 for term in roll.terms if term[1][0] == EXTRA_DICE])
    terms = tuple([(0, term[1]) if term[1][0] == EXTRA_DICE else term for term in roll.terms])
    need = None if roll.need is None else roll.need + (added if roll.rolls_high else -added)
    against, natural = tuple(map(_before_extra_dice, roll.against)), roll.natural_need * (not added)
    return replace(roll, need=need, natural_need=natural, terms=terms, against=against)


def _prospects(
    ruleset: RuleSet,
    who: int,
    action: AnyAction,
    runs: list[RehearsedRun],
    is_staged: bool = False,
) -> list[Prospect]:
    """Return a prospect for each outcome of the action that some run reaches."""
    prospects = []
    for outcome in action.outcomes:
        own = [run for run in runs if run.outcome is outcome]
        if not own:
            continue
        happenings = [run.happenings[n] for n in range(len(outcome.effects)) for run in own]
        words = listed(distinct([h.words for h in happenings if h.words and not h.effect.is_aside]))
        roll, results = (None, None) if is_staged else _deciding(own, runs)
        harm = "" if words else _harm_on_the_way(ruleset, who, own)
        prospects.append(Prospect(outcome, words or harm, roll, results, is_only_harm=bool(harm)))
    if not (is_staged or len(action.outcomes) >= _GRADED_FROM):
        return prospects
    chances = shares(
        [
            odds_range([(r.world, r.chance if r.outcome is p.outcome else NEVER) for r in runs])
            for p in prospects
        ]
    )
    if any([run.world for run in runs]):
        # Only an unknown number's extremes are tried, but a middle outcome peaks between them.
        chances = [UNKNOWN] * len(chances)
    return [replace(p, chance=chance) for p, chance in zip(prospects, chances)]


def _harm_on_the_way(ruleset: RuleSet, who: int, runs: list[RehearsedRun]) -> str:
    """Say whether the actor is hurt before the outcome, as by an attack of opportunity."""
    if not who:
        return ""
    pairs = [(run.ready.fighter(who), run.decided.fighter(who)) for run in runs]
    hurt = [any([m.lost(now) > m.lost(was) for m in ruleset.meters]) for was, now in pairs]
    name = pairs[0][0].name
    if all([now.out for _, now in pairs]):
        return f"{name} is out of the fight"
    return f"{name} is hurt" if all(hurt) else f"{name} may be hurt" if any(hurt) else ""


def _deciding(
    own: list[RehearsedRun], runs: list[RehearsedRun]
) -> tuple[Roll | None, tuple[int, int] | None]:
    """Return the last roll of the runs in `own`, and its results that lead to their outcome."""
    depth = max([len(run.throws) for run in own])
    if not depth:
        return None, None
    throws = [run.throws[-1] for run in own if len(run.throws) == depth]
    roll = _agreed([r.throws[depth - 1].roll for r in runs if len(r.throws) >= depth])
    if roll is None or roll.is_open:
        return roll, None
    return roll, (min([throw.low for throw in throws]), max([throw.high for throw in throws]))


def _table_words(first: Roll | None, decided: list[Prospect]) -> list[str]:
    """Return a sentence for each prospect, which says on what results it happens."""
    sentences, last = [], first
    for place, prospect in enumerate(decided):
        roll = prospect.roll
        when = _when(prospect, is_the_rest=place == 1 and len(decided) == 2)
        sentence = f"{when}, {prospect.words or 'nothing comes of it'}."
        if roll and first and last and roll.purpose != last.purpose and (not place or decided[2:]):
            lead = "With the first roll" if roll.purpose == first.purpose else f"Then {_dice(roll)}"
            sentence, last = f"{lead}: {sentence}", roll
        sentences.append(capital(sentence))
    return sentences


def _way_to_a_hit(ruleset: RuleSet, first: Roll | None, prospects: list[Prospect]) -> list[str]:
    """Return a sentence on the attack roll, if a roll to avoid the attack comes before it."""
    for prospect in prospects:
        roll = prospect.roll
        if (
            prospect.outcome.name in (HIT, MISS)
            and roll
            and first
            and roll.purpose != first.purpose
        ):
            avoiding = purpose_words(wording_of(ruleset), first.purpose)
            hits = f"{_dice(roll)}: {need_words(roll) or 'the GM says what'} hits"
            return [f"If {first.who} fails {avoiding}, {hits}."]
    return []


def _this_step(prospects: list[Prospect]) -> list[str]:
    """Return sentences on what a miss brings, or an action that simply happens."""
    return [
        f"On a miss, {p.words}." if p.outcome.name == MISS else f"{capital(p.words)}."
        for p in prospects
        if p.words and p.outcome.name in (MISS, DONE)
    ]


def _later_step(turn_word: str, prospects: list[Prospect]) -> str:
    """Return a sentence on how a later step succeeds. Its failures wait for its own preview."""
    wanted = [p for p in prospects if p.outcome.is_goal or p.outcome.goes_on]
    wanted = wanted[:1] if wanted and wanted[0].results is None else wanted
    roll = (wanted or prospects)[0].roll
    lead = f"Next {turn_word}, {_dice(roll)}" if roll else f"Next {turn_word}"
    results = "; ".join([f"{_when(p, False)}, {p.words}" for p in wanted])
    if wanted and wanted[0].results is None and roll and roll.rolls_high:
        results = f"if it is high enough, {wanted[0].words}"  # The actor rolls in a later step.
    return f"{lead}: {results}." if wanted else f"{lead} cannot succeed."


def _dice(roll: Roll) -> str:
    """Return a roll as a noun, such as "a d20", "2d6" or "a roll"."""
    if not roll.count:
        return f"a roll of as many d{roll.sides} as the GM says"
    return f"a {dice_words(roll)}" if roll.count == 1 else dice_words(roll)


def _when(prospect: Prospect, is_the_rest: bool) -> str:
    """Return the words for when a prospect happens, such as "on 5 or more".

    If it `is_the_rest`, it covers all results that the other left, and "on more" is enough.
    """
    roll, outcome = prospect.roll, prospect.outcome
    if roll is None:
        return f"on {outcome.name}" if prospect.chance else "with no roll"
    if prospect.results is None:
        return "if it succeeds" if outcome.is_goal or outcome.goes_on else "if it fails"
    (low, high), (lowest, highest) = prospect.results, roll.limits()
    if (low, high) == (lowest, highest):
        return "as the roll cannot fail" if outcome.is_success() else "whatever is rolled"
    if high == highest:
        return "on more" if is_the_rest else f"on {low} or more" if low < high else f"on {low}"
    if low == lowest:
        return "on less" if is_the_rest else f"on {high} or less" if low < high else f"on {low}"
    return f"on {low} to {high}" if low < high else f"on {low}"


def _warnings(context: AnyContext, runs: list[RehearsedRun]) -> list[str]:
    """Return warnings about the holds, weapons and tactics that a declaration gives up."""
    certain = [note for note in runs[0].certain if note[0] in _WARNINGS]
    warnings = [_WARNINGS[str(note[0])].format(*note[1:]) for note in certain]
    for happening in [happening for run in runs for happening in run.happenings]:
        for note in happening.notes:
            if note[0] == "replaces":
                cause = happening.effect.cause or "A new hold"
                warnings.append(f"{cause} ends {note[1]}’s {note[3]}.{_keeping(context, note[1])}")
            elif note[0] == "lets-go" and note[2] != context.target.name:
                warnings.append(f"A new hold lets go of {note[2]}.")
    return distinct(warnings)


def _keeping(context: AnyContext, holder: object) -> str:
    """Return a hint that Pass keeps the actor's hold going, if that applies, or else ""."""
    hold = context.position.hold(context.who, context.whom)
    if hold and hold.upkeep() and holder == context.actor.name:
        return f" To just keep up the {hold.upkeep()}, choose Pass."
    return ""
