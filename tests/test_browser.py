import io
import json
import shutil

import openpyxl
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


def test_typing_replaces_the_example_and_a_cut_lattice_says_so(page):
    expect(page.locator(".word b").first).to_have_text("πάμε")
    page.keyboard.type("kafes.gr")
    expect(page.locator(".word b")).to_have_text(["καφές"])
    page.fill("#url", "/kairos" * 80)
    expect(page.locator("#lattice")).to_contain_text("first 400 characters")


def test_choosing_a_reading_by_keyboard_updates_all_and_yields_a_lexicon_line(page, tmp_path):
    page.fill("#url", "geros.gr")
    expect(page.locator(".word b")).to_have_count(1)
    best = page.inner_text(".word b")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#pin")).to_be_visible()
    (tmp_path / "words.txt").write_text(page.input_value("#pin-line"), "utf-8")
    [chosen] = Extractor(lexicon=tmp_path / "words.txt").keywords("geros.gr")
    assert chosen != best
    for shown in (".word b", "#keywords", "#lattice .best text", "[aria-pressed=true] mark"):
        expect(page.locator(shown)).to_have_text(chosen)


def bring(page, name, content, picker="#file"):
    page.click("#tab-list")
    page.set_input_files(picker, {"name": name, "mimeType": "application/octet-stream", "buffer": content})


def download(page, label):
    with page.expect_download() as saved:
        page.get_by_role("button", name=label, exact=True).click()
    return saved.value.path().read_bytes()


def test_a_list_is_sorted_charted_and_downloaded(page):
    page.focus("#tab-one")
    page.keyboard.press("ArrowRight")
    page.fill("#urls", f"b.gr/kairos\n=a.gr/nea\n{MARKUP}")
    expect(page.locator("#chart .bar").first).to_have_text("καιρός2")
    for _ in range(2):
        page.locator("#headings button").first.click()
    expect(page.locator("#rows td").first).to_have_text("b.gr/kairos")
    assert b"'=a.gr/nea" in download(page, "Download CSV") and page.locator("img").count() == 0


def test_a_workbook_is_paged_filtered_weighed_and_given_back(page):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("Clicks", "Permalink"), (5000, "/thymarisio-meli"), *((1, f"/ta-nea/{number}") for number in range(1500))]:
        book.active.append(row)
    book.save(file)
    bring(page, "pages.xlsx", file.getvalue())
    expect(page.locator("#count")).to_have_text("1–100 of 1,501")
    expect(page.locator("#column")).to_have_value("Permalink")
    expect(page.locator("#chart .bar").first).to_have_text("νέα1,500")
    page.select_option("#weight", label="Clicks")
    expect(page.locator("#chart .bar").first).to_contain_text("5,000")
    rows = list(openpyxl.load_workbook(io.BytesIO(download(page, "Workbook"))).active.values)
    assert len(rows) == 1502 and rows[1][-1] == 5000
    for typed in ("ΘΥΜΑΡΙΣΙΟ", "8umarisio"):
        page.fill("#filter", "")
        expect(page.locator("#rows tr")).to_have_count(100)
        page.fill("#filter", typed)
        expect(page.locator("#rows tr")).to_have_count(1)


def test_an_encoding_is_asked_for_and_lasts_one_file(page):
    export = "Σελίδα προορισμού;Κλικ\n/kafes;1\n"
    bring(page, "old.csv", export.encode("cp1253"))
    expect(page.locator("#list-error")).to_contain_text("under Encoding")
    page.select_option("#encoding", "cp1253")
    expect(page.locator("#headings th").last).to_have_text("Κλικ")
    bring(page, "new.csv", export.replace("Κλικ", "Προβολές").encode())
    expect(page.locator("#headings th").last).to_have_text("Προβολές")
    bring(page, "empty.csv", b"")
    expect(page.locator("#list-error")).to_have_text("empty.csv has no rows")


def test_an_unclear_column_is_chosen(page):
    bring(page, "moves.csv", b"From,To\n/kafes,/tsai\n")
    page.select_option("#column", "To")
    expect(page.locator("#rows td").nth(1)).to_have_text("τσάι")


def test_one_upload_is_classified_audited_and_matched(page):
    bring(page, "crawl.csv", "Address,Title\nhttps://odontiatros.gr/meli-250gr,Μέλι 450gr\nhttps://x.gr/lemoni,Λεμόνι\n".encode())
    page.click("#tab-categories")
    expect(page.locator("#rows td").nth(1)).to_have_text("health")
    page.click("#tab-audit")
    expect(page.locator("#rows tr").first).to_contain_text("errornumbers-differ")
    assert b"crawl.csv" in download(page, "Report page")
    page.click("#tab-match")
    page.fill("#queries", "λεμόνια")
    expect(page.locator("#rows td").nth(1)).to_have_text("https://x.gr/lemoni")
    page.fill("#queries", "https://x.gr/old/lemoni.html")
    assert b"return 301" in download(page, "Download the map")


def drop(page, target, name, text):
    made = "([name, text]) => { const held = new DataTransfer(); held.items.add(new File([text], name)); return held; }"
    page.dispatch_event(target, "drop", {"dataTransfer": page.evaluate_handle(made, [name, text])})


OLD = "url,Clicks\n/old/tsai_vounou.html,60\n/meli-thymarisio,30\n/podilato,6\n/kafes-filtrou-aromatikos,4\n"
NEW = "/\n/tsai-vounou\n/meli-thymarisio-250gr\n/meli-thymarisio-450gr\n/kafes-filtrou\n"


def test_a_migration_is_reviewed_by_keyboard_survives_a_reload_and_agrees_with_the_command_line(page, run, tmp_path):
    page.click("#tab-move")
    for zone, name, text in (("#old-zone", "old.csv", OLD), ("#new-zone", "new.txt", NEW)):
        (tmp_path / name).write_text(text)
        drop(page, zone, name, text)
    expect(page.locator("#covered")).to_have_text("60% of the weight is covered")
    assert download(page, "Download the map").decode() == run("redirects", "old.csv", "new.txt", "-f", "nginx").stdout
    second = page.locator("#doubts .choice").nth(1).inner_text().split()[1]
    page.locator("#doubts .card").first.focus()
    for key in ("2", "e", "/", "Enter", "n"):
        page.keyboard.press(key)
    page.reload()
    expect(page.locator("#covered")).to_have_text("96% of the weight is covered")
    page.select_option("#move-downloads select", "shopify")
    rules = download(page, "Download the map").decode().splitlines()
    assert rules[1:] == ["/old/tsai_vounou.html,/tsai-vounou", f"/meli-thymarisio,{second}", "/podilato,/"]
    expect(page.locator("#move-saved")).to_have_text("Rules in the map: 3.")


def migrate(page, old=OLD, new=NEW):
    page.click("#tab-move")
    drop(page, "#old-zone", "old.csv", old)
    drop(page, "#new-zone", "new.txt", new)
    expect(page.locator("#move-result")).to_be_visible()


def rules(page):
    page.select_option("#move-downloads select", "shopify")
    return download(page, "Download the map").decode().splitlines()[1:]


def card(page, old):
    return page.locator("#doubts .card").filter(has=page.locator("b", has_text=old))


def test_a_typed_target_is_checked_saved_and_follows_its_url(page):
    migrate(page)
    box = card(page, "/podilato").locator("input")
    box.fill("tsai")
    expect(page.locator("#new-pages option")).to_have_attribute("value", "/tsai-vounou")
    box.fill("foo bar")
    box.press("Tab")
    expect(card(page, "/podilato").locator(".error")).to_contain_text("not a page")
    box.fill("/kafes-filtrou")
    box.press("Tab")
    drop(page, "#old-zone", "old.csv", "url\n/allo\n/podilato\n")
    expect(page.locator("#move-notes")).to_contain_text("2 rows in old.csv")
    assert rules(page) == ["/podilato,/kafes-filtrou"]
    page.select_option("#move-only", "Undecided")
    expect(page.locator("#doubts b")).to_have_text(["/allo"])


def test_a_choice_on_the_staging_site_goes_back_to_review(page):
    migrate(page, "/meli-thymarisio\n", "".join(f"https://staging.gr{path}\n" for path in NEW.split()))
    page.locator("#doubts .choice").first.click()
    expect(page.locator("#covered")).to_contain_text("100%")
    drop(page, "#new-zone", "new.txt", "".join(f"https://shop.gr{path}\n" for path in NEW.split()))
    expect(page.locator("#doubts .note")).to_contain_text("no longer on the new site")
    assert rules(page) == []


def test_a_double_tap_is_one_decision_that_can_be_undone(page):
    migrate(page)
    page.locator("#doubts .choice").first.dblclick()
    expect(page.locator("#doubts [aria-pressed=true]")).to_have_count(1)
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator("#doubts [aria-pressed=true]")).to_have_count(0)


def test_a_refusal_in_another_window_holds_for_both_schemes(page, inspector):
    migrate(page, "http://a.gr/tsai_vounou.html\nhttps://a.gr/tsai_vounou.html\n")
    with page.expect_popup() as opened:
        page.evaluate("address => window.open(address)", inspector)
    second = opened.value
    second.wait_for_load_state()
    second.click("#tab-move")
    second.select_option("#move-only", "Sure")
    second.get_by_role("button", name="No redirect").click()
    expect(page.locator("#covered")).to_have_text("0% of the URLs are covered")
    assert rules(page) == []


@pytest.mark.parametrize("version", [1, 2])
def test_a_migration_that_a_browser_has_kept_opens(page, project, version):
    kept = json.loads((project / f"tests/data/formats/inspector-migration-{version}.json").read_bytes())
    keep = "async (kept) => { await (await import('./kept.js')).keepMigration(kept.last); return kept.storage; }"
    page.evaluate("(storage) => Object.assign(localStorage, storage)", page.evaluate(keep, kept))
    page.reload()
    page.click("#tab-move")
    assert rules(page) == ["/old/tsai_vounou.html,/tsai-vounou", "/podilato,/"]


def test_a_shops_slugs_need_their_pattern_and_dead_pages_are_left_out(page):
    page.click("#tab-move")
    drop(page, "#old-zone", "old.csv", "Name,Slug\nΤσάι,tsai-vounou\nΚαφές,kafes\n")
    drop(page, "#new-zone", "new.csv", "Address,Status Code\n/tsai-vounou,200\n/kafes,404\n")
    expect(page.locator("#move-error")).to_contain_text("URL pattern")
    page.fill("#old-pattern", "/product/{slug}/")
    page.press("#old-pattern", "Enter")
    assert rules(page) == ["/product/tsai-vounou/,/tsai-vounou"]


def test_match_uses_the_chosen_titles_and_urls_are_decoded(page):
    bring(page, "a.csv", "url,Ετικέτα\n/%CE%B1/1,Μέλι\n/%CE%B1/2,Τσάι\n".encode())
    page.click("#tab-audit")
    page.select_option("#title", label="Ετικέτα")
    page.click("#tab-match")
    page.fill("#queries", "μέλι\t12\nτσάι\t7")
    expect(page.locator("#rows td:nth-child(2)")).to_have_text(["/α/1", "/α/2"])


def test_a_sites_verdict_has_its_pages_and_flags(page):
    pages = ("lefkansi-dontion", "odontika-emfyteymata", "orthodontiki", "kazino")
    bring(page, "site.txt", "".join(f"https://papadakis.gr/{each}\n" for each in pages).encode())
    page.click("#tab-sites")
    for shown in ("papadakis.grhealth", "gambling: 1 of 4", "/orthodontiki"):
        expect(page.locator("#rows")).to_contain_text(shown)


def test_an_audit_shows_what_matters_and_keeps_its_weight(page):
    more = "".join(f",c{number}" for number in range(11))
    rows = f"Address,Title,Clicks{more}\n/kairos,Καιρός,19178{more}\n/meli-1kg,Μέλι 2kg,-45{more}\n/tsai,,3{more}\n"
    bring(page, "crawl.csv", rows.encode())
    page.click("#tab-audit")
    expect(page.locator("#rows tr td:nth-child(2)")).to_have_text(["error", "not audited", "no finding"])
    page.select_option("#weight", label="Clicks")
    expect(page.locator("#headings th")).to_have_count(6)
    assert page.locator("#chart .below").bounding_box()["width"] < 5
    page.click("#tab-match")
    drop(page, "#jobs", "queries.csv", "Query\nκαιρός αύριο ποδήλατο καναπές\nμέλη τιμή\n")
    expect(page.locator("#rows tr").last).to_contain_text("buy")
    page.fill("#filter", "kairos")
    expect(page.locator("#rows td").first).to_contain_text("καιρός αύριο")
    drop(page, "#rows", "old.csv", "Title,Address\nΚαιρός,/old/1\nΑρχική,example.gr\n")
    expect(page.locator("#count")).to_have_text("1–2 of 2")
    assert b"return 301" in download(page, "Download the map")
    page.click("#tab-audit")
    expect(page.locator("#chart-title")).to_have_text("Findings by Clicks")


def test_the_next_page_starts_at_its_first_row_and_a_download_clears_an_old_error(page):
    bring(page, "many.txt", "".join(f"/nea-{number}\n" for number in range(150)).encode())
    page.click("#next")
    expect(page.locator("#rows tr").first).to_be_focused()
    expect(page.locator("#rows tr").first).to_be_in_viewport()
    page.route("**/api/export", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Download CSV").click()
    expect(page.locator("#list-error")).to_contain_text("not answering")
    assert download(page, "Download CSV")
    expect(page.locator("#list-error")).to_have_text("")


def test_the_page_and_its_report_come_in_greek(page):
    bring(page, "crawl.csv", "Address,Title\n/meli-250gr,Μέλι 450gr\n".encode())
    page.click("#tab-audit")
    page.click("#language-switch")
    expect(page.locator("#rows")).to_contain_text("το slug λέει 250, ενώ ο τίτλος 450")
    assert "Σελίδες με σφάλμα" in download(page, "Αναφορά σε σελίδα").decode()
    page.reload()
    expect(page.locator("#tab-move")).to_have_text("Μεταφορά")


def test_a_long_run_can_be_stopped(page):
    bring(page, "many.txt", "".join(f"/nea-{number}\n" for number in range(100_000)).encode())
    expect(page.locator("#doing")).to_contain_text("of 100,000", timeout=30_000)
    page.click("#stop")
    expect(page.locator("#list-error")).to_contain_text("Stopped")
    expect(page.locator("#outcome")).to_be_hidden()


def test_html_has_one_limit_here_and_on_the_command_line(page):
    page.click("#tab-page")
    page.evaluate("html.value = `<h1>Red fox</h1><!--${'a b\\n'.repeat(600000)}-->`; html.hidden = true")
    page.dispatch_event("#html", "input")
    expect(page.get_by_role("button", name="Red fox")).to_be_visible(timeout=20_000)


def test_keyphrases_are_a_clickable_menu(page):
    page.click("#tab-page")
    page.fill("#html", "<h1>Red fox</h1><script>alert(1)</script><p>green hill")
    page.get_by_role("button", name="Red fox").click()
    expect(page.locator("#picked")).to_have_value("Red fox")


def test_a_phrase_lists_page_is_searched_in_greeklish(page, run, project, tmp_path):
    run("topics", "export", project / "tests/data/formats/phrase-list-1.json", "-o", "list.html")
    page.goto((tmp_path / "list.html").as_uri())
    page.fill("input", "e8nikh omad")
    expect(page.locator("li:visible")).to_have_count(1)
