import io

import pytest
import zxingcpp
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from rules.analysis.work import finished
from rules.formats import envelope, link
from tests.support import play_probes
from tests.support.phone import link_to


def trip(phone):
    phone.tap("Trip")
    phone.roll(19, 6)


def miss(phone):
    phone.tap("Attack")
    phone.roll(1)


@pytest.fixture
def other(brawl, new_phone):
    """A second phone, which has opened the brawl's link."""
    return new_phone().visit(brawl.own_link())


def test_a_link_opens_the_same_position_on_another_phone_and_survives_a_reload(brawl, new_phone):
    trip(brawl)
    other = new_phone().visit(brawl.own_link())
    assert other.position() == brawl.position()
    expect(other.result).to_contain_text("Ana trips Bron")
    miss(other)
    played_on = other.position()
    assert other.reload().position() == played_on


@pytest.mark.parametrize("fighters", [2, 4])
def test_the_qr_code_scans_from_a_small_tilted_and_blurred_picture(new_phone, fighters):
    phone = new_phone(device_scale_factor=2, color_scheme="dark")
    phone.visit(play_probes.random_link("mists", 3, 30, fighters)).tap("Share", "My other device")
    code = phone.dialog.get_by_role("img", name="QR code").screenshot()
    picture = (
        Image.open(io.BytesIO(code)).convert("L").rotate(7, Image.BICUBIC, True, fillcolor=255)
    )
    picture.thumbnail((480, 480))
    codes = zxingcpp.read_barcodes(picture.filter(ImageFilter.GaussianBlur(0.8)))
    assert [code.text for code in codes] == [phone.field("Link").input_value()]


def test_no_qr_code_is_offered_that_would_be_too_fine_to_scan(new_phone):
    phone = new_phone().visit(play_probes.random_link("mists", 3, 30, 8))
    phone.tap("Share", "My other device")
    expect(phone.dialog).to_contain_text("too long for a QR code")
    expect(phone.dialog.get_by_role("img", name="QR code")).to_have_count(0)


def test_the_share_sheet_sends_copies_and_saves(new_phone):
    dialog = "navigator.share = async (what) => (window.sent = what.url);"
    phone = new_phone(script=dialog, permissions=["clipboard-read", "clipboard-write"]).visit()
    phone.tap("Tavern brawl")
    trip(phone)
    phone.tap("Share", "My other device", "Send…", "Copy link")
    expect(phone.toast).to_contain_text("The link is copied.")
    url = phone.field("Link").input_value()
    assert (
        phone.page.evaluate("async () => [sent, await navigator.clipboard.readText()]") == [url] * 2
    )
    other = new_phone().visit()
    other.import_file(phone.downloaded("Save a file"))
    expect(other.result).to_contain_text("Ana trips Bron")


def test_a_later_position_brings_mine_up_to_date_undoably(brawl, other):
    start = brawl.position()
    trip(other)
    brawl.open_link(other.own_link())
    expect(brawl.toast).to_contain_text("up to date")
    assert brawl.position() == other.position()
    miss(brawl)
    other.open_link(brawl.own_link())
    expect(other.dock).to_contain_text("Cade’s turn")
    brawl.tap("Undo", "Undo")
    expect(brawl.dock).to_contain_text("Ana’s turn")
    assert brawl.position() == start


def test_an_older_link_asks_and_can_be_ignored(brawl):
    older = brawl.own_link()
    trip(brawl)
    brawl.open_link(older)
    expect(brawl.dialog).to_contain_text("This link is older")
    brawl.tap("Keep mine")
    expect(brawl.fighter("Bron")).to_contain_text("prone")


def test_when_both_have_played_on_both_can_be_kept(brawl, other):
    trip(brawl)
    miss(other)
    brawl.open_link(other.own_link())
    expect(brawl.dialog).to_contain_text("You have both played on")
    brawl.tap("Keep both")
    expect(brawl.title).to_have_text("Tavern brawl (copy)")
    assert brawl.position() == other.position()
    brawl.tap("Back", "Tavern brawl Old school")
    expect(brawl.fighter("Bron")).to_contain_text("prone")


def test_a_pasted_link_opens_and_a_cut_one_says_so_in_place(phone):
    url = f"{phone.url}#{link_to('osr', {'name': 'Ana'}, {'name': 'Bron'})}"
    phone.tap("Links and files")
    phone.fill(Paste_a_link=url[:-20])
    phone.tap("Open the link")
    expect(phone.dialog.get_by_role("alert")).to_contain_text("cut short")
    phone.fill(Paste_a_link=f"Your go: {url}!")
    phone.tap("Open the link")
    expect(phone.names()).to_have_text(["Ana", "Bron"])


def test_a_link_from_a_newer_version_says_to_update_and_the_app_still_works(new_phone):
    phone = new_phone().visit(envelope.seal("anything", version=envelope.VERSION + 1))
    expect(phone.toast).to_contain_text("Update Clinch")
    phone.tap("Tavern brawl")
    expect(phone.dock).to_contain_text("Ana’s turn")


def test_the_whole_history_is_a_choice_and_says_when_it_is_too_long(new_phone):
    fight = play_probes.random_fight("mists", 5, 80, count=6)
    phone = new_phone().visit(link.whole_link(fight))
    phone.tap("Share", "My other device")
    expect(phone.dialog).not_to_contain_text("Discord")
    phone.field("Include the whole history").check()
    expect(phone.dialog).to_contain_text("too long for Discord’s 2000")
    assert finished(link.read_link(phone.field("Link").input_value())).entries == fight.entries


def test_the_foes_numbers_are_left_out_and_the_gm_keeps_them(brawl, new_phone):
    brawl.tap("Share")
    player = new_phone().visit(brawl.field("Link").input_value().partition("#")[2])
    expect(player.fighter("Bron")).to_contain_text("AC ?")
    player.tap("Ana", within=player.dock)
    player.tap("Attack")
    player.type_dice(14)
    player.tap("Hit")
    player.type_dice(2)
    brawl.open_link(player.shared_link())
    expect(brawl.fighter("Bron")).to_contain_text("HP 5/7 AC 11 cudgel")


def test_a_player_sends_one_fighter_to_the_gm(brawl, new_phone):
    brawl.gm_tools("Cade")
    brawl.tap("Share fighter")
    gm = new_phone().visit(brawl.field("Link").input_value().partition("#")[2])
    expect(gm.toast).to_contain_text("Cade is now among your fighters.")
    expect(gm.dialog).to_contain_text("Cade HP 7 AC 12")


def test_names_and_notes_stay_text(new_phone):
    markup = """"'><img src=x onerror=alert(1)>{0}&amp;"""
    ana, bron = {"name": markup, "side": markup}, {"name": "Bron", "weapon": {"name": markup}}
    step = {"who": markup, "do": "improvise", "target": "Bron", "note": markup, "dice": [15, 6]}
    invented = [{"name": markup, "resembles": "trip"}]
    phone = new_phone().visit(
        link_to("osr", ana, bron, steps=[step], title=markup, manoeuvres=invented)
    )
    expect(phone.page).to_have_title(f"{markup} · Clinch")
    expect(phone.result).to_contain_text(f"{markup} tries: {markup}")
    for taps in (
        ["Why?"],
        ["Log"],
        [f"{markup}: GM’s tools", "Edit sheet"],
        ["Menu", "House rules"],
    ):
        phone.tap(*taps)
        expect(phone.page.locator("img")).to_have_count(0)
        phone.tap(*["Close"] * len(taps))
    phone.tap("Back", f"Manage {markup}")
    expect(phone.field("Name")).to_have_value(markup)
    expect(phone.page.locator("img")).to_have_count(0)
