"""The page around the game."""

from urllib.request import Request, urlopen

from driver import QUICK, Tab, prepare, text_of
from playwright.sync_api import expect


def test_the_download_is_small_and_is_made_once(tab, server):
    def transferred():
        entries = "performance.getEntries().map(it => it.transferSize ?? 0)"
        return sum(tab.page.evaluate(entries))

    tab.open(server)
    assert 1_000_000 < transferred() <= 6_000_000
    tab.page.goto("about:blank")
    tab.open(server)
    assert transferred() < 10_000


def test_the_canvas_has_the_pixels_of_a_dense_screen_at_any_size(launch, site):
    with launch(2) as browser:
        context = browser.new_context(viewport={"width": 600, "height": 300}, device_scale_factor=2)
        prepare(context, QUICK)
        page = Tab(context).open(site).page
        expect(page.locator("canvas")).to_have_js_property("width", 1200)
        page.set_viewport_size({"width": 500, "height": 250})
        expect(page.locator("canvas")).to_have_js_property("height", 500)


def test_the_board_follows_the_window_without_any_input(tab, site):
    _, _, before = tab.open(f"{site}#play=causeway").press("Start").probe()["board"]
    tab.page.set_viewport_size({"width": 1280, "height": 800})
    tab.wait("larger cells", lambda probe: probe["board"][2] > 1.2 * before)


def test_the_notices_have_the_fonts_and_the_libraries(server):
    notices = urlopen(Request(f"{server}NOTICES.txt")).read().decode()
    for words in ["The Inter Project Authors", "Bitstream", "SIL OPEN FONT LICENSE", "bevy_ecs v"]:
        assert words in notices


def test_a_browser_without_webgl2_is_told_so(tab, site):
    tab.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    tab.page.goto(site)
    expect(tab.page.get_by_role("alert")).to_contain_text("Gridlock needs WebGL2.")


def test_a_download_that_breaks_off_is_told_and_can_be_tried_again(tab, site):
    tab.page.route("**/*.wasm.gz", lambda route: route.fulfill(body=b"\0asm\1"), times=1)
    tab.page.goto(site)
    expect(tab.page.get_by_role("alert")).to_contain_text("The game could not be loaded")
    tab.page.get_by_role("button", name="Reload").click()
    tab.see("Campaign")


def test_a_script_that_does_not_come_is_told(tab, site):
    tab.page.route("**/keys.js", lambda route: route.abort())
    tab.page.goto(site)
    expect(tab.page.get_by_role("status")).to_contain_text("The game could not be loaded")
    # The browser's own complaint.
    tab.errors.clear()


def test_the_browsers_keys_stay_its_own(tab, site):
    tab.open(site).page.evaluate("""() => {
        window.seen = [];
        addEventListener("keydown", event => seen.push(event), { capture: true });
    }""")
    for key in ["F12", "Control+l", "Control+-", "Meta+t", "Alt+d", "Space", "Control+z"]:
        tab.page.keyboard.press(key)
    swallowed = tab.page.evaluate("seen.filter(it => it.defaultPrevented).map(it => it.key)")
    assert [key for key in swallowed if key not in ["Control", "Meta", "Alt"]] == [" ", "z"]


def test_back_closes_a_dialog_then_leaves_the_match_and_then_the_page(tab, site):
    tab.page.goto("about:blank#before")
    tab.open(site).press("Battles", "The Causeway", "Start", "End turn", "The menu").see("Paused")
    match = tab.page.url
    tab.page.evaluate("history.back()")
    tab.wait("the board", lambda probe: probe["settled"] and "Paused" not in text_of(probe))
    assert "#saved=" in tab.see("Round 2").page.url == match
    tab.page.evaluate("history.back()")
    assert tab.see("GRIDLOCK").settle().page.url == site
    tab.press("Continue", "The menu", "Leave").page.evaluate("history.back()")
    tab.page.wait_for_url("about:blank#before")


def test_sound_starts_with_the_first_click(tab, site):
    tab.page.add_init_script("""
        window.played = [];
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function () {
            played.push(this);
            start.call(this);
        };
    """)
    assert tab.open(site).page.evaluate("played.length") == 0
    tab.press("Settings").page.wait_for_function("played[0]?.context.state === 'running'")
    assert tab.page.evaluate("played[0].buffer.getChannelData(0).some(it => Math.abs(it) > 0.01)")
