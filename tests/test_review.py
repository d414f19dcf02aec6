import csv
import shutil

import openpyxl
import pytest

OLD = "url,Clicks,Note\n/tsai_vounou.html,60,a\n/podilato,10,b\n/meli/pefkou-evoias,30,c\n"
NEW = ["/", "/katigoria/meli", "/products/tsai-vounou", "/lemoni", "/%CE%BC%CE%AD%CE%BD%CF%84%CE%B1"]
TSAI = "/tsai_vounou.html /products/tsai-vounou 301"


@pytest.fixture
def review(run, tmp_path):
    """Writes a workbook, edits its cells, perhaps changes the lists, and gives the rules."""

    def rules(edits, old=OLD, later_old=None, new=NEW, later_new=None, options=(), status=0, format="_redirects"):
        (tmp_path / "old.csv").write_text(old, "utf-8")
        (tmp_path / "new.txt").write_text("\n".join(new))
        run("redirects", "old.csv", "new.txt", "-o", "review.xlsx", *options)
        if edits:
            book = openpyxl.load_workbook(tmp_path / "review.xlsx")
            for cell, value in edits.items():
                book.worksheets[0][cell] = value
            book.save(tmp_path / "review.xlsx")
        (tmp_path / "old.csv").write_text(later_old or old, "utf-8")
        (tmp_path / "new.txt").write_text("\n".join(later_new or new))
        done = run("redirects", "old.csv", "new.txt", "--reviewed", "review.xlsx", "-f", format, status=status)
        return done.stderr if status else [rule for rule in done.stdout.splitlines() if rule[0] != "#"]

    return rules


def sheet(tmp_path):
    return openpyxl.load_workbook(tmp_path / "review.xlsx").worksheets[0]


def test_edits_decide_the_rules(review, tmp_path):
    assert review({"C2": "ναι", "B3": "/lemoni", "C4": "none"}) == [
        "/podilato /lemoni 301",
        "/meli/pefkou-evoias /katigoria/meli 301",
    ]
    assert [cell.value for cell in sheet(tmp_path)["A"]] == ["old", "/meli/pefkou-evoias", "/podilato", "/tsai_vounou.html"]


def test_an_untouched_workbook_decides_nothing_when_the_new_list_grows(review):
    assert review({}, later_new=[*NEW, "/p/podilato"]) == [TSAI, "/podilato /p/podilato 301"]


def test_a_decision_follows_its_page_and_outlives_a_second_workbook(review, run):
    later = "url\n/podilato?utm_source=a\n/allo\n/tsai_vounou.html\n"
    assert review({"B3": "/lemoni", "C4": "none"}, later_old=later) == ["/podilato /lemoni 301"]
    run("redirects", "old.csv", "new.txt", "--reviewed", "review.xlsx", "-o", "second.xlsx")
    assert run("redirects", "old.csv", "new.txt", "--reviewed", "second.xlsx", "-f", "_redirects").stdout.count(" 301") == 1


def test_a_page_that_is_listed_again_is_one_row_and_one_refusal(review, tmp_path):
    assert review({"C2": "none"}, old="url\nhttp://a.gr/tsai_vounou.html\nhttps://www.a.gr/tsai_vounou.html?gclid=1\n") == []
    assert [cell.value for cell in sheet(tmp_path)["F"]] == ["weight", 2]


@pytest.mark.parametrize("typed", ["/lemonni", "-", "?", 410, "TODO", "foo bar", "other.gr/a"])
def test_a_target_that_is_no_page_is_refused_by_its_row(review, typed):
    assert "/podilato" in review({"B3": typed}, status=2)


def test_another_hosts_url_a_decoded_one_and_a_page_that_is_gone(review):
    rules = "\n".join(review({"B2": "https://allo.gr/a", "B3": "/μέντα", "C4": "gone"}, format="wordpress"))
    assert "evoias,https://allo.gr/a,0,301" in rules and f"/podilato,{NEW[-1]},0,301" in rules and "html,,0,410" in rules


def test_a_choice_on_the_staging_site_goes_back_to_review(review):
    staging, production = ([f"https://{host}.gr{path}" for path in NEW] for host in ("staging", "shop"))
    assert review({"C2": "sure"}, new=staging, later_new=production) == [TSAI.replace(" /", " https://shop.gr/")]


def test_a_clients_workbook(review, tmp_path):
    old = "url,Title,Note\n/%CF%80%CE%BF%CE%B4%CE%AE%CE%BB%CE%B1%CF%84%CE%BF_x0020_a,Ποδήλατο,x\n"
    assert review({}, old=old, options=("--language", "el", "--keep", "Note")) == []
    rows = sheet(tmp_path)
    assert rows["A2"].value.startswith("/ποδήλατο") and (rows["C2"].value, rows["J2"].value, rows["L2"].value) == (
        "καμία",
        "Ποδήλατο",
        "x",
    )
    assert rows.auto_filter.ref and "σίγουρη" in rows.data_validations.dataValidation[0].formula1


def test_a_review_saved_by_greek_excel_as_csv(review, run, tmp_path):
    review({"B3": "/μέντα"}, options=("--language", "el"))
    with (tmp_path / "review.csv").open("w", encoding="cp1253", newline="") as file:
        csv.writer(file, delimiter=";").writerows(sheet(tmp_path).values)
    done = run("redirects", "old.csv", "new.txt", "--reviewed", "review.csv", "--encoding", "cp1253", "-f", "_redirects")
    assert f"/podilato {NEW[-1]} 301" in done.stdout


@pytest.mark.parametrize(("version", "more"), [(1, []), (2, ["/podilato /p/podilato 301"])])
def test_a_stored_workbook_opens(run, project, tmp_path, version, more):
    shutil.copy(project / f"tests/data/formats/review-{version}.xlsx", tmp_path / "review.xlsx")
    (tmp_path / "old.csv").write_text(OLD)
    (tmp_path / "new.txt").write_text("\n".join([*NEW, "/p/podilato"]))
    rules = run("redirects", "old.csv", "new.txt", "--reviewed", "review.xlsx", "-f", "_redirects").stdout.splitlines()
    assert [rule for rule in rules if rule[0] != "#"] == [TSAI, *more]


def test_a_later_format_is_refused(review):
    assert "review format 3" in review({"M1": "proposed status, review format 3"}, status=2)
