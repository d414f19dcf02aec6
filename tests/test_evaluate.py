import json

import pytest

from greekurl.engine.engine import default_engine
from greekurl.evaluation.matching import Matching

TABLE = """Address,Title 1,Meta Keywords 1
/kairos-thalassa,Ο καιρός αύριο,"καιρός, θάλασσα"
/syntages-psomi,<b>ΣΥΝΤΑΓΕΣ</b>,
/kafes,,
"""


@pytest.fixture
def evaluate(run, tmp_path):
    (tmp_path / "crawl.csv").write_text(TABLE, "utf-8")
    return lambda *arguments: json.loads(run("evaluate", *arguments, "-f", "json").stdout)


def test_the_four_measures_are_means_over_urls(evaluate):
    results = evaluate("crawl.csv")
    assert [results[name] for name in ("title", "meta", "both", "either")] == [0.25, 1, 0.5, 0.5]
    assert (results["without_title"], results["without_meta"], results["keywords_per_url"]["best"]) == (1, 2, 2)
    title = results["grid"]["best"]["accent-free"]["title"]
    assert title["low"] <= title["share"] == 0.5 <= title["high"]
    assert results["grid"]["best"]["exact"]["title_recall"]["share"] == 0.25


def test_both_only_and_parts(evaluate):
    assert evaluate("crawl.csv", "--both-only")["title"] == 0.5
    assert evaluate("crawl.csv", "--parts", "host")["either"] == 0


def test_a_missing_reference_is_null(evaluate, tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"url": "kafes.gr", "title": "Καφές"}\n', "utf-8")
    results = evaluate("rows.jsonl")
    assert (results["title"], results["meta"], results["both"]) == (1, None, None)


def test_each_level_of_matching():
    matcher = Matching(default_engine(), {"αμαξι": {"1-n"}, "αυτοκινητο": {"1-n"}})
    words = ["καιρός", "θάλασσα", "βιβλία", "ζυμπλεχτήρια", "αμάξι", "ιστός"]
    assert matcher.found_in(
        matcher.numbered([words]), matcher.numbered([["Καιρός", "ΘΑΛΑΣΣΑ", "βιβλίου", "ζυμπλεχτήρι", "αυτοκίνητα", "ίδια"]])
    ).tolist() == [
        0,
        1,
        2,
        2,
        3,
        4,
    ]


def test_a_wordnet_adds_the_synonym_level(evaluate, run, tmp_path):
    (tmp_path / "wn.tab").write_text("# Greek\n1-n\tell:lemma\tψωμί\n1-n\tell:lemma\tσυνταγή\n", "utf-8")
    assert evaluate("crawl.csv", "--wordnet", "wn.tab")["grid"]["best"]["synonym"]["title"]["share"] == 0.75
    assert "Wordnet tab format" in run("evaluate", "crawl.csv", "--wordnet", "crawl.csv", status=2).stderr


def test_the_report_and_per_url_results(evaluate, tmp_path):
    evaluate("crawl.csv", "--report", "report.html", "--per-url", "each.jsonl")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "<svg" in report and "&lt;b&gt;ΣΥΝΤΑΓΕΣ" in report and "http" not in report.replace("http-equiv", "")
    assert json.loads((tmp_path / "each.jsonl").read_text("utf-8").splitlines()[1])["best"]["missed"] == ["ψωμί"]


def test_saved_pages(evaluate, tmp_path):
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved/a.html").write_text('<link rel=canonical href="/kafes"><title>Καφές</title><p>Ζεστός καφές', "utf-8")
    (tmp_path / "saved/b.html").write_text("<title>Nowhere</title>")
    results = evaluate("saved")
    assert results["title"] == results["grid"]["best"]["lemma"]["phrases"]["share"] == 1
    assert results["failures"] == {"the saved page names no canonical URL": 1}


def test_fetch_keeps_pages_and_counts_failures(evaluate, run, site, tmp_path):
    server = site({"/kafes": "<title>Καφές</title><meta name=keywords content=τσάι>"})
    (tmp_path / "urls.txt").write_text(f"{server.url}/kafes\n{server.url}/gone\n")
    assert "--allow-private" in run("evaluate", "urls.txt", "--fetch", status=2).stderr and not server.requests
    for _ in range(2):
        results = evaluate("urls.txt", "--fetch", "--allow-private", "--delay", 0)
        assert (results["title"], results["meta"], results["failures"]) == (1, 0, {"not fetched: the server answered 404": 1})
    assert server.requests.count("/kafes") == 1


def test_intervals_resample_sites_and_methods_are_compared_in_pairs(evaluate, run, tmp_path):
    rows = [f"{site}.gr/kafes-{at},{title}" for site, title in (("a", "Καφές"), ("b", "Τσάι")) for at in range(200)]
    (tmp_path / "two.csv").write_text("\n".join(["url,title", *rows]), "utf-8")
    results = evaluate("two.csv", "--by-site", "--per-url", "each.csv")
    assert results["grid"]["best"]["exact"]["title"] == {"share": 0.5, "low": 0, "high": 1, "urls": 400, "sites": 2}
    assert [(row["site"], row["title"]) for row in results["by_site"]] == [("a.gr", 1), ("b.gr", 0)]
    hidden = results["grid"]["hidden"]["exact"]["title"]["share"]
    assert results["paired"]["hidden"]["exact"]["title"]["share"] == pytest.approx(0.5 - hidden, abs=1e-3)
    assert (tmp_path / "each.csv").read_text("utf-8-sig").startswith("url,site,method,matching,title,")


def test_a_table_compares_only_measures_of_the_same_rows(run, evaluate):
    of_all, of_both = run("evaluate", "crawl.csv").stdout.split("The same for the rows that have both")
    assert "either" not in of_all and "either" in of_both


def test_the_papers_conditions_and_counts(run, tmp_path):
    rows = ["pamediakopes.gr/kriti,Πάμε στην Κρήτη,διακοπές", "pamediakopes.gr/rodos,Ρόδος,Ρόδος", "kalimera.gr,Καλημέρα,"]
    (tmp_path / "hosts.csv").write_text("\n".join(["url,title,keywords", *rows]), "utf-8")
    printed = run("evaluate", "hosts.csv", "--paper", "--per-url", "rows.csv").stdout
    table = [line.split() for line in printed.splitlines()[3:5]]
    assert [row[-5:] for row in table] == [["49", "43", "33", "60", "400"], ["50", "50", "0", "100", "1"]]
    assert (tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()[1].endswith(",2,1,1,0,2")
    assert "--parts host" in run("evaluate", "hosts.csv", "--parts", "host", "-f", "html").stdout
