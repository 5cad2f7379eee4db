"""Pasting stat blocks into a fight."""

from playwright.sync_api import expect

BLOCKS = """## Weir Troll
*It lives under the sluice.*
**AC** 4 [15] (9 in sunlight), **HD** 6+3 (30hp), **Att** 2 × hook (1d6 + 1 level lost)

Grey Ooze: AC none, HD 3, Att 1 × touch (2d8)
2 Eels: AC 7 [12], HD 1, hp 3, 5, Att 1 × bite (1d4), THAC0 19 [0]"""


def test_blocks_are_previewed_corrected_and_added_once_and_then_updated(phone):
    def paste(text):
        phone.tap("Library or import", "Import")
        phone.top.get_by_role("textbox").fill(text)
        phone.double_tap(phone.button("Preview"))

    def card(name):
        return phone.top.get_by_role("group", name=name, exact=True)

    phone.tap("New fight")
    paste(BLOCKS)
    expect(card("Weir Troll")).to_contain_text("“+1 level lost” was left out")
    expect(card("Weir Troll").locator("pre")).to_contain_text("It lives under the sluice.")
    expect(phone.button("Add 3 fighters")).to_be_visible()
    phone.tap("Correct Grey Ooze")
    phone.field("Armor class, ascending").fill("11")

    phone.page.go_back()
    expect(phone.top.get_by_role("textbox")).to_have_value(BLOCKS)
    phone.tap("Preview")
    expect(card("Grey Ooze")).to_contain_text("HP 13 AC 11")
    phone.tap("Correct Grey Ooze")
    phone.double_tap(phone.button("Add 4 fighters"))
    expect(phone.page.locator(".entrant")).to_have_count(5)
    expect(card("Eels 2")).to_contain_text("HP 5 AC 12")

    phone.tap("Remove Weir Troll")
    paste("Weir Troll: AC 4 [15], hp 41")
    expect(phone.field("Update the one in my fighters")).to_be_checked()
    phone.tap("Add 1 fighter", "Library or import")
    expect(phone.dialog.get_by_role("listitem").filter(has_text="Weir Troll")).to_contain_text("41")


def test_an_update_keeps_the_weapons_flags_and_a_corrected_fault_goes(phone):
    def paste(text):
        phone.tap("Library or import", "Import")
        phone.top.get_by_role("textbox").fill(text)
        phone.tap("Preview")

    card = phone.top.get_by_role("group", name="Kraken", exact=True)
    phone.tap("New fight")
    paste("Name,HP,Weapon,Dmg,Grabs\nKraken,40,arm,1d6,yes")
    phone.tap("Add 1 fighter")
    paste("Kraken: AC 12, HD lots, Att arm (2d6)")
    expect(card).to_contain_text("is not Hit Dice")
    phone.tap("Correct Kraken")
    phone.field("Hit points").fill("44")
    expect(card).to_contain_text("arm 2d6, grabs")
    expect(card).not_to_contain_text("is not Hit Dice")
    phone.field("Update the one in my fighters").uncheck()
    expect(card).not_to_contain_text("arm 2d6, grabs")
