"""The choices that a declaration offers, such as a weapon or a defence, and why any is refused."""

from dataclasses import dataclass

from rules.engine import AnyContext, AnyDetail, RuleSet, distinct, fill_for_fight


@dataclass(frozen=True)
class Picker:
    """One detail of a declaration, and every value that it might have."""

    field: str
    legend: str
    choices: tuple[tuple[object, str, str], ...]  # Each is a value, its label and any refusal.
    is_theirs: bool = False
    note: str = ""

    def why_closed(self) -> str:
        """Return the one reason that leaves the target only their first choice, or else ""."""
        refusals = distinct([refusal for _, _, refusal in self.choices[1:]])
        return refusals[0] if self.is_theirs and len(refusals) == 1 else ""


def pickers_for(ruleset: RuleSet, context: AnyContext) -> list[Picker]:
    """Return a picker for each detail that a declaration offers."""
    details = ruleset.action_of(context).details
    return [_picker(ruleset, context, detail) for detail in details if detail.is_offered(context)]


def _picker(ruleset: RuleSet, context: AnyContext, detail: AnyDetail) -> Picker:
    """Return the picker for a detail, with the reason against each choice that is refused.

    Choices are judged against the target's first defence, since the target chooses later.
    """
    plain = context.declared
    for other in ruleset.action_of(context).details:
        if other.is_theirs:
            plain = other.set(plain, other.options[0].value)
    choices = [
        (
            o.value,
            o.label.work(context),
            ruleset.obstacle(context.position, detail.set(plain, o.value)),
        )
        for o in detail.options
    ]
    legend = fill_for_fight(detail.legend, context)
    return Picker(detail.field, legend, tuple(choices), detail.is_theirs, detail.note)
