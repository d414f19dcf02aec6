import json

import pytest

from greekurl import Matcher

PAGES = """https://bakaliko.gr/index.html /meli-thymarisio /red-bull-250ml /souper-market /nescafe-classic /iphone-thiki
/galaxy-s24 /galaxy-s24-plus /mpataries-aa /mpataries-aaa /mpiskota-xoris-zaxari /mpiskota-voutyrou-me-zaxari
/elaiolado-1lt /elaiolado-5lt /epikoinonia""".split()
SHOP = Matcher(
    [*(url if "//" in url else "https://bakaliko.gr" + url for url in PAGES), ("https://bakaliko.gr/p/77", "Φακές ψιλές")]
)


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("μέλι θυμαρσιο", "/meli-thymarisio"),
        ("μέλι θυμαρ", "/meli-thymarisio"),
        ("m;eli", "/meli-thymarisio"),
        ("ιπηονε", "/iphone-thiki"),
        ("φθηνό μέλι τιμή κοντά μου", "/meli-thymarisio"),
        ("redbull", "/red-bull-250ml"),
        ("σουπερμάρκετ", "/souper-market"),
        ("νεσκαφέ", "/nescafe-classic"),
        ("honey", "/meli-thymarisio"),
        ("Galaxy S24+", "/galaxy-s24-plus"),
        ("μπαταρίες ΑΑ", "/mpataries-aa"),
        ("μπισκότα με ζάχαρη", "/mpiskota-voutyrou-me-zaxari"),
        ("ελαιόλαδο 1 λίτρο", "/elaiolado-1lt"),
        ("φακές", "/p/77"),
        ("μπακάλικο", "/index.html"),
        ("ποδήλατο τιμή", None),
    ],
)
def test_a_query_as_it_is_typed(query, best):
    assert next((match.url.removeprefix("https://bakaliko.gr") for match in SHOP.match(query)), None) == best


def test_a_match_says_what_was_corrected():
    assert "θυμαρσιο → θυμαρίσιο" in SHOP.match("μέλι θυμαρσιο")[0].corrected and not SHOP.match("μέλι")[0].corrected


def test_gaps_are_grouped_by_topic_and_rivals_are_named(run, tmp_path):
    queries = "Query,Clicks\nποδήλατο,5\nκαναπές,7\nποδήλατα τιμές,4\nτσάι βουνού,1\n"
    (tmp_path / "q.csv").write_text(queries, "utf-8")
    (tmp_path / "urls.txt").write_text("/tsai-vounou\n/blog/tsai-tou-vounou\n/meli\n")
    gaps = list(map(json.loads, run("match", "q.csv", "urls.txt", "--unanswered", "-f", "jsonl").stdout.splitlines()))
    assert [(gap["topic"], gap["intent"]) for gap in gaps] == [("ποδήλατο", None), ("ποδήλατο", "buy"), ("καναπές", None)]
    assert json.loads(run("match", "q.csv", "urls.txt", "--competing", "-f", "jsonl").stdout)["query"] == "τσάι βουνού"


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("πάνες τεμάχια", "/panes-44-temachia"),
        ("ανατομία τόμος 2", "/anatomia-tomos-ii"),
        ("κρουαζιέρες 2026", "/krouazieres"),
        ("πάσχα στην κωνσταντινούπολη", None),
        ("Γαύδος", None),
        ("Κοκαΐνη", None),
        ("ΡΟΔΟΣ", None),
    ],
)
def test_units_numerals_and_years_and_no_sound_word_is_corrected(query, best):
    pages = (
        "/panes-44-temachia /anatomia-tomos-i /anatomia-tomos-ii /krouazieres /nisi-tou-pascha /gavros /kokkini-piperia /rondo"
    )
    assert next((match.url for match in Matcher(pages.split()).match(query)), None) == best


def test_a_report_leads_with_gaps_by_impressions_in_its_language(run, tmp_path):
    queries = "Query,Clicks,Impressions\nκρασί Σαντορίνης πακέτο,0,20\nοδική βοήθεια,0,1115\n<b>κρασί,9,30\n"
    (tmp_path / "q.csv").write_text(queries, "utf-8")
    (tmp_path / "urls.txt").write_text("https://kava.gr/krasi-lefko\nhttps://kava.gr/krasi-roze\n")
    run("match", "q.csv", "urls.txt", "--report", "report.html", "--language", "el")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<h1>Αναζητήσεις και σελίδες: kava.gr" in page and page.index(">1.115<") < page.index("Σαντορίνης")
    assert not any(text in page for text in ('"Θέμα">οδικός<', '"Θέμα">κρασί<', "<b>", "Impressions"))
