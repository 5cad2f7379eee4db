def test_the_skill_takes_the_place_of_the_grapple_check(fight, held, ana, bron):
    bron.has(escape_artist=6)
    bron.does("escape-artist", ana, 5, 12)
    assert fight.holds == [("Ana", "Bron")]
    bron.does("escape-artist", ana, 5, 11)
    assert fight.holds == []


def test_it_is_a_standard_action(fight, tracked, held, ana, bron):
    bron.has(bab=6)
    ana.does("end-turn")
    bron.does("escape", ana, 1, 20)
    bron.cannot("escape-artist", ana, because="Bron has only")
