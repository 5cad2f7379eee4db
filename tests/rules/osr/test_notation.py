import pytest

from rules.games.osr.notation import Printed
from rules.games.osr.records import ARMOR_CLASS, ATTACK_BONUS


@pytest.mark.parametrize(
    ("limits", "is_descending", "typed", "value"),
    [
        (ARMOR_CLASS, False, "14", 14),
        (ARMOR_CLASS, True, "5", 14),
        (ARMOR_CLASS, True, "-2", 21),
        (ATTACK_BONUS, True, "17", 2),
        (ATTACK_BONUS, True, "20", -1),
    ],
)
def test_a_descending_armor_class_or_a_thac0_is_taken_from_nineteen(
    limits, is_descending, typed, value
):
    kind = Printed(limits, is_descending)
    assert (kind.parse(typed), kind.show(value)) == (value, typed)


@pytest.mark.parametrize("is_descending", [False, True])
def test_a_bracketed_pair_needs_no_setting(is_descending):
    assert Printed(ARMOR_CLASS, is_descending).parse("5 [14]") == 14
