import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from greekurl import Extractor

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
MARKUP = "/<img src=x onerror=alert(1)>/😀/kairos"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, inspector):
    """At a phone's width. Any script error, dialog or outside request fails the test."""
    opened, faults = browser.new_page(viewport={"width": 360, "height": 740}), []
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("dialog", lambda dialog: faults.append(dialog))
    opened.on("request", lambda request: request.url.startswith((inspector, "file:", "blob:")) or faults.append(request.url))
    opened.goto(inspector)
    yield opened
    assert not faults and opened.evaluate("document.documentElement.scrollWidth") <= 360
    opened.close()


def test_a_url_is_split_as_it_is_typed(page):
    page.fill("#url", "pamediakopes.gr")
    expect(page.locator(".word code")).to_have_text(["pame", "diakopes"])
    expect(page.locator(".word b")).to_have_text(["πάμε", "διακοπές"])
    expect(page.locator("#lattice .best text")).to_have_text(["πάμε", "διακοπές"])
    expect(page.locator("#category")).to_contain_text("travel")
    page.fill("#url", "http://[oops")
    expect(page.locator("#one-error")).to_have_text("unclosed [ in the host")


def test_markup_stays_text_and_offsets_survive_emoji(page):
    page.fill("#url", MARKUP)
    expect(page.locator(".word code").last).to_have_text("kairos")
    assert page.locator("img").count() == 0


def test_choosing_a_reading_by_keyboard_yields_a_lexicon_line(page, tmp_path):
    page.fill("#url", "geros.gr")
    expect(page.locator(".word b")).to_have_text(["γέρος"])
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    (tmp_path / "words.txt").write_text(page.input_value("#pin-line"), "utf-8")
    assert Extractor(lexicon=tmp_path / "words.txt").keywords("geros.gr") == [page.inner_text(".word b")] != ["γέρος"]


def test_a_list_is_sorted_charted_and_downloaded(page):
    page.focus("#tab-one")
    page.keyboard.press("ArrowRight")
    page.fill("#urls", f"b.gr/kairos\n=a.gr/nea\n{MARKUP}")
    expect(page.locator("#chart .bar").first).to_have_text("καιρός2")
    for _ in range(2):
        page.get_by_role("button", name="URL").click()
    expect(page.locator("#rows td").first).to_have_text("b.gr/kairos")
    with page.expect_download() as saved:
        page.click("#download")
    assert '"\'=a.gr/nea"' in saved.value.path().read_text("utf-8") and page.locator("img").count() == 0


def test_an_export_can_be_opened(page):
    page.click("#tab-list")
    page.set_input_files(
        "#file", {"name": "a.csv", "mimeType": "text/csv", "buffer": "Clicks;Top pages\n1;kafes.gr\n".encode("utf-16")}
    )
    expect(page.locator("#rows td").nth(1)).to_have_text("καφές")


def test_keyphrases_are_a_clickable_menu(page):
    page.click("#tab-page")
    page.fill("#html", "<h1>Red fox</h1><script>alert(1)</script><p>green hill")
    page.get_by_role("button", name="Red fox").click()
    expect(page.locator("#picked")).to_have_value("Red fox")


def test_a_phrase_lists_page_is_searched_in_greeklish(page, run, project, tmp_path):
    run("topics", "export", project / "tests/data/formats/phrase-list-1.json", "-o", "list.html")
    page.goto((tmp_path / "list.html").as_uri())
    page.fill("input", "ethniki")
    expect(page.locator("li:visible")).to_have_count(1)
