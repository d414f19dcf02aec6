import json

import openpyxl
import pytest

from greekurl import redirects

NEW = """/ /epikoinonia /en/contact /ypiresies /katigoria/meli /products/meli-thymarisio-250gr /products/meli-thymarisio-450gr
/products/elies-kalamon /products/tsai-vounou /products/mplouza-kokkini /lemoni""".split()


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("/shop/τσάι-βουνού.html", "/products/tsai-vounou", "sure"),
        ("/p/meli_8ymarisio_450_gr.html", "/products/meli-thymarisio-450gr", "sure"),
        ("/index.php?route=product&keyword=elies-kalamon", "/products/elies-kalamon", "sure"),
        (("/item.php?n=5", "Ελιές Καλαμών"), "/products/elies-kalamon", "sure"),
        ("/lemoni", "/lemoni", "live"),
        ("/shop/podilato", None, "none"),
        ("/shop/mplouza-mple", None, "none"),
        ("/shop/meli-thymarisio-900gr", None, "none"),
        ("/meli/pefkou-evoias", "/katigoria/meli", "review"),
    ],
)
def test_a_successor(old, new, status):
    [found] = redirects([old], NEW)
    assert (found.new, found.status) == (new, status) and found.reason


def test_a_page_is_found_in_the_other_language_and_keeps_its_locale():
    found = redirects(["/contact.html", "/en/contact-us.html", "/services.php"], NEW)
    assert [each.new for each in found] == ["/epikoinonia", "/en/contact", "/ypiresies"]


def test_ids_count_only_once_they_are_seen_to_carry_over():
    names = ["meli", "tsai", "kafes", "ladi"]
    old = [f"/{name}-p{810 + 7 * at}.html" for at, name in enumerate(names[:3])] + ["/asxeto-p831.html"]
    assert redirects(old, [f"/{810 + 7 * at}-{name}" for at, name in enumerate(names)])[-1].new == "/831-ladi"
    assert redirects(old, ["/11-meli", "/52-tsai", "/93-kafes", "/831-ladi"])[-1].new is None


def test_a_reviewed_workbook_decides_the_rules(run, tmp_path):
    (tmp_path / "old.csv").write_text("url,Clicks\n/tsai_vounou.html,60\n/podilato,10\n/meli/pefkou-evoias,30\n")
    (tmp_path / "new.txt").write_text("\n".join(NEW))
    assert "60.0% of the weight" in run("redirects", "old.csv", "new.txt", "-o", "review.xlsx").stderr
    assert run("redirects", "old.csv", "new.txt", "-f", "_redirects").stdout.count(" 301") == 1
    book = openpyxl.load_workbook(tmp_path / "review.xlsx")
    sheet = book["Redirects"]
    assert [cell.value for cell in sheet["A"]] == ["old", "/meli/pefkou-evoias", "/podilato", "/tsai_vounou.html"]
    sheet["C2"], sheet["B3"], sheet["C4"] = "ναι", "/lemoni", "none"
    book.save(tmp_path / "review.xlsx")
    rules = run("redirects", "old.csv", "new.txt", "--reviewed", "review.xlsx", "-f", "_redirects").stdout.splitlines()
    assert [rule for rule in rules if rule[0] != "#"] == ["/podilato /lemoni 301", "/meli/pefkou-evoias /katigoria/meli 301"]


def test_match_writes_the_same_map(run, tmp_path):
    (tmp_path / "old.txt").write_text("/tsai_vounou.html\n/meli-thymarisio\n/lemoni\n")
    (tmp_path / "new.txt").write_text("\n".join(NEW))
    rules = run("match", "old.txt", "new.txt", "-f", "nginx").stdout
    assert rules == run("redirects", "old.txt", "new.txt", "-f", "nginx").stdout and rules.count("return 301") == 1
    record = json.loads(run("redirects", "old.txt", "new.txt", "-f", "jsonl").stdout.splitlines()[1])
    assert record["status"] == "review" and record["alternatives"]
