"""The page of replay --html, in headless Chromium."""

import json
import os
import shutil

import pytest
from harness import judge, wait_until
from replay_records import HOSTILE_NAME, SETUPS, hostile_record, play, tiny_game, write_record
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

CHROMIUM_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --window-size=800,600
    --disable-back-forward-cache --process-per-site""".split()


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


class Page:
    def __init__(self, browser, folder):
        self.browser = browser
        self.record = folder / "match.jsonl"
        self.file = folder / "match.html"
        self.run = browser.execute_script

    def open(self, *options, address=""):
        self.message = judge("replay", self.record, "--html", self.file, *options).stderr
        self.browser.get_log("performance")
        self.browser.get(self.file.as_uri() + address)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def text(self, selector):
        (only,) = self.texts(selector)
        return only

    def press(self, keys):
        webdriver.ActionChains(self.browser).send_keys(keys).perform()

    def click(self, selector):
        self.run("document.querySelector(arguments[0]).click()", selector)

    def listed(self):
        return [int(index) for index in self.texts("#rows td:first-child")]

    def requests(self):
        events = [
            json.loads(line["message"])["message"] for line in self.browser.get_log("performance")
        ]
        return [
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent"
        ]


@pytest.fixture
def page(browser, tmp_path):
    """Every test also shows that the page logs nothing, and asks for nothing but itself."""
    page = Page(browser, tmp_path)
    yield page
    assert browser.get_log("browser") == []
    assert page.requests() == [page.file.as_uri()]


@pytest.mark.parametrize("name", SETUPS)
def test_every_game_steps_to_the_recorded_points(name, page):
    game = min(play(page.record, name), key=lambda game: len(game["moves"]))
    page.open("--game", game["index"])
    steps = page.run(
        """const steps = [];
        while (!document.querySelector("#outcome")) {
          document.querySelector("#forward").click();
          const board = document.querySelector("#board svg").innerHTML;
          steps.push([document.querySelector(".headline code").textContent, board]);
        }
        return steps.map(([move, board], i) =>
          [move, board !== steps[i - 1]?.[1] && !/NaN|undefined/.test(board)]);"""
    )

    assert steps == [[move["move"], True] for move in game["moves"]]
    assert [float(points) for points in page.texts("#seats .points")] == game["points"]
    assert json.loads(page.run("return byId('position').value")) == json.loads(
        judge("replay", page.record, "--game", game["index"], "--position", len(steps)).stdout
    )
    assert ("Points" in page.texts("#graphs h2")) == (name in ("insert", "kalah"))
    assert str(page.file) in page.message


def test_a_cascade_is_animated_stage_by_stage(page):
    # The last tile completes AAABB at the bottom, and then the B above falls beside the others.
    moves = [{"seat": ply % 2, "move": move} for ply, move in enumerate("6 8 9 8 10 6 7".split())]
    game = tiny_game(0) | {"setup": {"deal": "AABBBCA"}, "moves": moves, "points": [9, 0]}
    write_record(page.record, [game])
    page.open(address="#game=0&move=6")
    shown = page.run(
        """document.querySelector("#forward").click();
        const visible = (element) => getComputedStyle(element.parentNode).opacity === "1";
        const shown = [];
        for (let time = 5; time < 3000; time += 50) {
          for (const animation of document.getAnimations()) animation.currentTime = time;
          const layers = [...document.querySelectorAll("[data-stage], .settled")].filter(visible);
          const now = layers.map((layer) => layer.dataset.stage ?? "settled").join();
          if (now !== shown.at(-1)) shown.push(now);
        }
        return shown;"""
    )

    assert shown == ["push", "fall", "clear", "fall", "clear", "settled"]
    assert page.texts(".gain") == ["+3", "+6"]
    assert len(page.texts(".settled .emblem")) == 1


def test_keys_slider_swing_and_autoplay(page):
    games = [tiny_game(0), tiny_game(1)]
    for move, value in zip(games[0]["moves"], (1, 5, -40), strict=True):
        move |= {"info": {"depth": "9", "value": str(value)}, "stderr": f"saw {value}"}
    write_record(page.record, games)
    page.open()
    page.run("byId('speed').value = 4")

    page.press(Keys.RIGHT + Keys.RIGHT + Keys.LEFT)
    assert "Game 0 · move 1 of 3" in page.text("#status")
    assert page.texts("#details dd, #details pre") == ["9", "1", "saw 1"]
    page.press("s")
    assert page.texts(".legend") == ["-405", "1.0 ms1.0 ms"]
    page.browser.find_element(By.ID, "slider").click()
    assert page.texts("#outcome") == []
    page.press(Keys.DOWN + Keys.END + Keys.LEFT + Keys.SPACE)
    wait_until(lambda: page.browser.current_url.endswith("#game=1&move=3"))
    assert page.run("byId('play').click(); return byId('slider').value") == "0"
    wait_until(lambda: page.texts("#outcome"))


def test_position_is_copied(page):
    write_record(page.record, [tiny_game(0)])
    page.open(address="#game=0&move=2")
    permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"]
    page.browser.execute_cdp_cmd("Browser.grantPermissions", {"permissions": permissions})
    page.press("c")
    copied = page.run("return navigator.clipboard.readText()")

    assert json.loads(judge("rules", stdin=copied).stdout)["view"].endswith("/AA...")


def test_games_are_filtered_and_sorted(page):
    games = [
        tiny_game(3, ms=96),
        tiny_game(0, ms=50),
        tiny_game(1, lost=True),
        tiny_game(2, fault=True),
    ]
    write_record(page.record, games)
    page.open()

    assert page.listed() == [0, 1, 2, 3] and page.text("#left-out") == ""
    for name, expected in {"Losses": [1], "Faults": [2], "Near timeout": [3]}.items():
        page.click(f"[data-filter='{name}']")
        assert page.listed() == expected
    page.click("[data-filter='All']")
    page.click("[data-column='Result']")
    assert page.listed() == [1, 0, 2, 3]
    page.click("[data-column='Time']")
    page.click("[data-column='Time']")
    assert page.listed() == [3, 0, 1, 2]
    page.click("[data-game='2']")
    page.click("#last")
    assert page.text(".fault") == "two in seat 1: crash, bang"


def test_one_seats_view_turns_the_other_cards_over(page):
    play(page.record, "doudizhu")
    page.open("--seat", 1)
    faces = "return [...document.querySelectorAll('.hand')].map((hand) => hand.textContent !== '')"

    assert page.run(faces) == [False, True, False]
    page.press("v")
    assert page.run(faces) == [False, False, True]
    page.press("v")
    assert page.run(faces) == [True, True, True]


def test_markup_and_escapes_stay_text_and_fit_a_phone(page):
    hostile_record(page.record)
    page.open(address="#game=0&move=3")

    assert page.texts("#seats .name")[0] == HOSTILE_NAME and HOSTILE_NAME in page.browser.title
    for selector in (".fault", ".fault pre", "#details > pre", "#details dl", "#outcome"):
        assert "<img src=x onerror=alert(1)><!--<script>\\x1b[" in page.text(selector)
    assert page.texts("img") == [] and "x" not in page.texts("b")

    phone = {"width": 340, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    widths = page.run("return [document.body.scrollWidth, innerWidth]")
    page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert widths[0] <= widths[1] == phone["width"]


def test_a_huge_match_keeps_what_is_rare_and_says_what_it_left_out(page):
    games = [
        tiny_game(i, lost=i % 2, fault=i == 9000, ms=99 if i == 9500 else 1) for i in range(10000)
    ]
    write_record(page.record, games)
    page.open("--game", 7777)
    listed = page.listed()

    assert len(listed) == 400 and {7777, 9000, 9500} <= set(listed)
    assert "400 of the 10000 games" in page.message and "Game 7777" in page.text("#status")
    assert page.text("#left-out").startswith(
        "To open quickly, this page holds 400 of 10,000 games. Left out: 9,600, of which 0 with a "
        f"fault, 0 near a timeout and {5000 - sum(i % 2 for i in listed):,} lost by one."
    )
