import json

import numpy
import pandas
import pytest

from greekurl import Matcher, redirects, slug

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


def test_a_site_that_is_half_moved():
    names, blog = ["101-meli-thymarisio", "102-tsai-vounou", "103-elies-kalamon"], "/blog/205-nea-sodeia"
    found = redirects([*(f"/shop/{name}.html" for name in names), blog], [*(f"/p/{name}" for name in names), blog])
    assert [each.status for each in found] == ["sure", "sure", "sure", "live"]


@pytest.mark.parametrize(
    ("column", "good", "bad"), [("Status Code", 200, 404), ("Status Code", 200, 301), ("Status", "active", "draft")]
)
def test_only_pages_that_answer_are_live_or_successors(run, tmp_path, column, good, bad):
    (tmp_path / "old.txt").write_text("/lemoni\n/shop/tsai_vounou.html\n")
    (tmp_path / "new.csv").write_text(
        f"Address,Title,{column}\n/lemoni,Α,{bad}\n/tsai-vounou,Β,{bad}\n/meli,Μέλι,{good}\n", "utf-8"
    )
    done = run("redirects", "old.txt", "new.csv")
    assert done.stdout.count("\tnone\t") == 2 and "2 of 3 pages are left out" in done.stderr
    assert "1 pages" in run("audit", "new.csv").stderr and "no page answers 2 of 2" in run("match", "old.txt", "new.csv").stderr


def test_no_rule_is_written_from_a_guessed_path(run, tmp_path):
    (tmp_path / "old.csv").write_text("Product ID,Name,URL rewritten\n7,Τσάι βουνού,tsai-vounou\n", "utf-8")
    (tmp_path / "new.txt").write_text("\n".join(NEW))
    assert "--url-pattern" in run("redirects", "old.csv", "new.txt", "-f", "_redirects", status=2).stderr
    rules = run("redirects", "old.csv", "new.txt", "-f", "_redirects", "--url-pattern", "/{id}-{slug}.html").stdout
    assert rules == "/7-tsai-vounou.html /products/tsai-vounou 301\n"


@pytest.mark.parametrize(("column", "covered"), [("Traffic", "90.0% of the weight"), ("weight", "50.0% of the URLs")])
def test_a_parcels_weight_is_not_a_pages(run, tmp_path, column, covered):
    (tmp_path / "old.csv").write_text(f"url,{column}\n/tsai_vounou.html,90\n/podilato,10\n")
    (tmp_path / "new.txt").write_text("\n".join(NEW))
    assert covered in run("redirects", "old.csv", "new.txt").stderr


@pytest.mark.parametrize("missing", [None, float("nan"), numpy.ma.masked, pandas.NA])
def test_a_missing_value_is_no_crash(missing):
    assert slug(missing) == "" and Matcher([missing, "/meli"]).refused == 1 and Matcher(["/meli"]).match(missing) == []
    assert [each.status for each in redirects([missing, "/meli"], [missing, ("/meli", missing)])] == ["none", "live"]


def test_match_writes_the_same_map(run, tmp_path):
    (tmp_path / "old.txt").write_text("/tsai_vounou.html\n/meli-thymarisio\n/lemoni\n")
    (tmp_path / "new.txt").write_text("\n".join(NEW))
    rules = run("match", "old.txt", "new.txt", "-f", "nginx").stdout
    assert rules == run("redirects", "old.txt", "new.txt", "-f", "nginx").stdout and rules.count("return 301") == 1
    record = json.loads(run("redirects", "old.txt", "new.txt", "-f", "jsonl").stdout.splitlines()[1])
    assert record["status"] == "review" and record["alternatives"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/index.php?page=tsai-tou-vounou", "/products/tsai-vounou"),
        ("/index.php?view=tsai-tou-vounou", "/products/tsai-vounou"),
        ("/old/venice.html", "/proorismoi/venetia"),
        ("/shop/elies-kalam-throump", "/products/elies-kalamon"),
    ],
)
def test_a_page_named_by_a_parameter_in_english_or_in_short(old, new):
    assert redirects([old], [*NEW, "/proorismoi/venetia", "/proorismoi/vienni"])[0].new == new


def test_slugs_that_stay_the_same_are_sure_however_alike_their_neighbours():
    slugs = [
        f"gala-{kind}{more}-{size}" for kind in ("plires", "elafry") for more in ("", "-bio", "-d") for size in ("1lt", "2lt")
    ]
    found = redirects([f"/shop/{each}" for each in slugs], [f"/p/{each}" for each in slugs])
    assert [(each.new, each.status) for each in found] == [(f"/p/{each}", "sure") for each in slugs]


def test_a_file_is_no_page_and_a_second_copy_has_no_id():
    assert redirects(["/uploads/tsai-vounou.jpg"], NEW)[0].status != "sure"
    found = redirects(["/a/meli-1", "/a/tsai-2", "/a/podilato-1"], ["/b/meli-1", "/b/tsai-2", "/b/kanapes-1"])
    assert found[-1].new is None
