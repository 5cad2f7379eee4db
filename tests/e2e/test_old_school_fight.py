from playwright.sync_api import expect

from tests.support.phone import link_to


def test_a_first_visit_resolves_a_manoeuvre_in_three_taps(phone):
    phone.tap("Tavern brawl", "Trip")
    phone.roll(15, 5)
    expect(phone.result).to_contain_text("Ana trips Bron, who falls prone.")
    expect(phone.fighter("Bron")).to_contain_text("prone")
    expect(phone.dock).to_contain_text("Bron’s turn, against Ana")


def test_the_example_plays_to_its_end_and_says_who_won(brawl):
    brawl.tap("Choke")
    brawl.roll(18, 6)
    brawl.tap("Attack")
    brawl.roll(17, 6)
    expect(brawl.dock).to_contain_text("Party won")
    expect(brawl.dock).to_contain_text("Still in the fight: Ana, Cade.")
    brawl.tap("Rematch")
    expect(brawl.fighter("Dagna")).to_contain_text("HP 5/5")


def test_a_fight_can_end_with_nobody_killed(brawl):
    brawl.gm_tools("Dagna")
    brawl.tap("Flee")
    brawl.tap("Bearhug")
    brawl.roll(18, 6)
    brawl.gm_tools("Bron")
    brawl.tap("Tie up")
    expect(brawl.dock).to_contain_text("Party won")
    brawl.tap("Undo", "Menu", "End the fight")
    expect(brawl.dock).to_contain_text("The fight is over")


def test_an_option_shows_its_chance_or_why_it_is_not_allowed(brawl):
    expect(brawl.button("Attack")).to_contain_text("65%")
    brawl.tap("More")
    expect(brawl.button("Stand up")).to_be_disabled()
    expect(brawl.button("Stand up")).to_contain_text("not prone")


def test_tapping_a_fighter_makes_them_the_target_and_a_holder_is_the_default(brawl):
    brawl.fighter("Dagna").get_by_role("button").first.click()
    expect(brawl.dock).to_contain_text("Ana’s turn, against Dagna")
    brawl.gm_tools("Cade")
    brawl.unfold("Make a hold")
    brawl.field("On whom").select_option("Ana")
    brawl.tap("Take hold")
    expect(brawl.dock).to_contain_text("Ana’s turn, against Cade")


def test_typed_dice_mix_with_the_apps_and_the_choice_is_remembered(brawl):
    brawl.tap("Trip")
    brawl.type_dice(15)
    brawl.page.evaluate("window.words = [5]")
    brawl.tap("Roll for me")
    expect(brawl.result).to_contain_text("Ana trips Bron")
    brawl.reload().tap("Attack")
    expect(brawl.dock.get_by_role("group", name="What the die shows")).to_be_visible()


def test_words_that_would_bias_a_die_are_thrown_away(brawl):
    brawl.tap("Attack")
    brawl.roll(65521, 65536, 2)  # 65,520 words make whole sets of 20 faces
    expect(brawl.result.locator(".die")).to_have_text("2d20")


def test_a_result_explains_its_roll_its_modifiers_and_its_rule(brawl):
    brawl.tap("Trip")
    brawl.roll(15, 5)
    brawl.tap("Why?")
    for words in ("Attack bonus", "Ana rolled d20, needing 8 or more", "Correct the 15"):
        expect(brawl.dialog).to_contain_text(words)
    expect(brawl.dialog.locator(".page h3")).to_have_text("Trip")


def test_undo_and_redo_go_to_any_depth_across_reloads(brawl):
    start = brawl.position()
    for _ in range(30):
        brawl.choose("Pass")
    end = brawl.position()
    brawl.reload()
    for _ in range(30):
        brawl.tap("Undo")
    expect(brawl.button("Undo")).to_be_disabled()
    assert brawl.position() == start
    brawl.reload()
    for _ in range(30):
        brawl.tap("Redo")
    expect(brawl.button("Redo")).to_have_count(0)
    assert brawl.position() == end


def test_a_new_fight_needs_nothing_typed(phone):
    phone.tap("New fight", "Start the fight")
    expect(phone.names()).to_have_text(["Hero", "Foe"])


def test_a_new_fight_takes_descending_armor_thac0_and_a_third_side(phone):
    phone.tap("New fight", "Add a side")
    phone.field("Armor class is").select_option("descending")
    phone.field("Attacks use").select_option("thac0")
    for name, typed in (("Hero", {"THAC0": 17}), ("Foe", {"Armor_class,_descending": 4})):
        phone.top.get_by_role("group", name=name).locator(".summary").click()
        phone.fill(**typed)
        phone.tap("Save")
    phone.tap("Start the fight")
    expect(phone.names()).to_have_text(["Hero", "Foe", "Fighter"])
    expect(phone.fighter("Foe")).to_contain_text("AC 4")
    expect(phone.button("Attack")).to_contain_text("40%")


def test_side_initiative_takes_typed_dice_too(brawl):
    brawl.tap("Menu", "House rules")
    brawl.field("Who goes when").select_option("side")
    brawl.tap("Use these rules", "Attack")
    brawl.type_dice(2)
    brawl.tap("Menu", "Rename, rematch or delete", "Rematch")
    expect(brawl.dock).to_contain_text("Party: roll d6")
    brawl.type_dice(2, 5)
    expect(brawl.dock).to_contain_text("Bron’s turn")


def test_back_closes_a_dialog_then_a_preview_and_only_then_leaves_the_fight(new_phone):
    phone = new_phone().visit(link_to("osr", {"name": "Ana"}, {"name": "Bron"}))
    phone.tap("Trip", "How it works")
    expect(phone.dialog).to_be_visible()
    phone.page.go_back()
    expect(phone.dialog).to_have_count(0)
    expect(phone.dock).to_contain_text("Trip Bron")
    phone.page.go_back()
    expect(phone.dock).to_contain_text("Ana’s turn")
    phone.page.go_back()
    expect(phone.title).to_have_text("Clinch")


def test_a_badge_opens_what_its_condition_does(brawl):
    brawl.page.set_viewport_size({"width": 360, "height": 640})
    brawl.choose("Takedown")
    brawl.roll(20, 6)
    brawl.tap("prone", within=brawl.fighter("Bron"))
    expect(brawl.dialog.get_by_text("on attack rolls").first).to_be_in_viewport(ratio=1)
