"""The picture as a browser draws it."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import link_to
from tests.support.scenes import link_to_scene
from web.app.fight.silhouettes import SILHOUETTES

SHAPE_OF = """async (url) => {
  const file = new DOMParser().parseFromString(await (await fetch(url)).text(), "image/svg+xml");
  const svg = document.body.appendChild(file.documentElement);
  svg.append(...svg.firstChild.childNodes);
  const { width, y, height } = svg.getBBox();
  svg.remove();
  return [width, y, y + height].map((length) => length / 2.56);
}"""


@pytest.mark.parametrize("size", [(320, 568), (320, 700), (390, 664), (390, 844), (844, 390)])
def test_a_hold_has_one_label_that_is_large_enough_and_within_the_picture(new_phone, size):
    phone = new_phone()
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    phone.visit(link_to_scene("a tentacle"))
    label = phone.page.locator(".hold-label:visible")
    expect(label).to_have_text(["tentacle"])
    pill, frame = (
        label.locator("rect").bounding_box(),
        phone.page.locator(".picture").bounding_box(),
    )
    assert pill["height"] >= 12.5
    for start, length in (("x", "width"), ("y", "height")):
        assert frame[start] - 1 <= pill[start]
        assert pill[start] + pill[length] <= frame[start] + frame[length] + 1


def test_each_silhouette_is_as_large_as_its_measurements_say(phone, host):
    for token, (_, *measurements, _) in SILHOUETTES.items():
        shape = phone.page.evaluate(SHAPE_OF, host.path_of(f"/icon-{token}.svg"))
        assert shape == pytest.approx(measurements, abs=2), token


def test_long_names_and_weapon_lists_leave_the_moves_in_view(new_phone):
    name = "Sir Bartholomew Fitzwilliam-Smythe the Third of Upper Wessex"
    weapons = [{"name": f"flaming greatsword of dawn number {n}"} for n in range(5)]
    pair = {"name": name, "weapons": weapons}, {"name": f"{name[4:]} II"}
    phone = new_phone().visit(link_to("5e", *pair))
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.choose("Grapple")
    phone.roll(1)
    expect(phone.dock.locator(".tiled > button > b").first).to_be_in_viewport(ratio=1)
