"""The sheet and the party's column, in a browser."""

from tests.tracker.gm_screen.gm import Tapping, screen

NAMES = ("Marie-Éléonore de Montfaucon", "Frère Anselme", "Jean-Christophe le Borgne", "Mira")


def test_six_wounded_fit_a_laptop_and_a_value_is_changed_where_it_stands(browser, table):
    table.play(*(f"pc {name} phy 2 esp 2 pre 2" for name in NAMES))
    table.play("stock rations 9 water 9", "wound all light", "wound all serious", "wait 30h")
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        page = gm.page
        assert page.eval_on_selector(".figures", "(list) => list.scrollHeight <= list.clientHeight")

        gm.on("Mira", "Mira")
        gm.tap("Change: Physique, 2", "4", within="#pane")
        gm.tap("Change: Armour, –", within="#pane")
        page.wait_for_selector(".value[open] input:focus")
        page.keyboard.type("next\n")  # no number, so nothing is sent
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("2")
        table.play("hit itz 1")  # the sheet is drawn again meanwhile
        page.wait_for_function(
            "() => document.querySelector('#log').textContent.includes('hit itz')"
        )
        page.wait_for_timeout(300)
        gm.type("5")
        page.get_by_label("Change: Armour, 25").wait_for()

        gm.tap("More", "Print", within="#pane")
        page.frame_locator("#pane iframe").get_by_text("Armour 25").wait_for()
        assert gm.errors == []
    table.campaign.catch_up()
    latest = [operation.line for operation in table.campaign.lines_after(0)][-3:]
    assert latest == ['set Mira "Physique" 4', "hit itz 1", "set Mira armour 25"]
