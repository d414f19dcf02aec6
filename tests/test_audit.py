import io

import openpyxl
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greekurl import audit, search_keys, slug

WORDS = """μέλι χώρα θάλασσα ξύλο ψωμί αύριο ευχή ουρανός μπάλα επικοινωνία καλλωπισμός σκύλων πολιτική βουνό ήλιος οίκος
ντομάτα""".split()
SCHEMES = [
    "xwra-8alassa-3ylo",
    "chora-thalassa-xylo",
    "hora-kai-ksilo",
    "contact-us",
    "privacy-policy",
    "ayrio-to-boyno",
    "psomi",
]


@pytest.mark.parametrize(
    ("url", "title", "findings"),
    [
        ("/meli-thymarisio", "Αττικό Μέλι Θυμαρίσιο 250gr | Το Μαγαζί", []),
        ("/2024/05/123456/coca-cola-330ml", "Coca Cola 330ml", []),
        ("/contact", "Επικοινωνία", []),
        ("/", "Το καλύτερο μέλι", []),
        ("/katharismos-xalion", "Καθαρίζουμε τα χαλιά σας", []),
        ("/mpires-51-doro", "Μπίρες 5+1 Δώρο", []),
        ("/meli-pefkou", "Μέλι θυμαρίσιο", ["words-differ note"]),
        ("/mplouza-kokkini", "Μπλούζα μπλε", ["words-differ error"]),
        ("/apofraxeis-peiraia", "Τούρτες γενεθλίων", ["words-differ error"]),
        ("/politiki-aporritou", "Τούρτες γενεθλίων για παιδικά πάρτι", ["words-differ error"]),
        ("/meli-250gr", "Μέλι 450gr", ["numbers-differ error"]),
        (
            "/oi-kalyteres-paralies-tis-elladas-gia-oikogen",
            "Οι καλύτερες παραλίες της Ελλάδας για οικογένειες",
            ["cut-short note"],
        ),
        ("/p/meli-10011", "Μέλι", []),
        ("/170-tetragonika", "170 τετραγωνικά", []),
        ("/asyrtiko-santorinis-412", "Ασύρτικο Σαντορίνης 2021", ["numbers-differ note"]),
        ("/chardonnay-ktima-gerovasileiou", "Επιτραπέζιο φωτιστικό με καπέλο", ["words-differ error"]),
        ("/tsai-tou-vounou", "ÔóÜé ôïõ âïõíïý", ["garbled-title warning"]),
        ("/tsai-tou-vounou", "Τσάι του βουνού".encode().decode("latin-1"), ["garbled-title warning"]),
        ("/p/12345", "Μέλι", ["no-words warning"]),
    ],
)
def test_findings(url, title, findings):
    [row] = audit([("https://example.gr" + url, title)])
    assert [f"{each.kind} {each.severity}" for each in row.findings] == findings
    assert bool(row.suggested_slug) == any("error" in each or "no-words" in each for each in findings)


def test_pages_with_the_same_words_compete_unless_their_sizes_differ():
    rows = audit(
        [
            ("/prasino-tsai", "Πράσινο τσάι"),
            ("/tsai-prasino", "Τσάι πράσινο"),
            ("/kafes-1kg", "Καφές 1kg"),
            ("/kafes-2kg", "Καφές 2kg"),
        ]
    )
    assert [[finding.kind for finding in row.findings] for row in rows] == [["competes"], ["competes"], [], []]


def test_a_sites_ids_are_no_finding_and_stay_in_suggestions():
    rows = audit(
        [("/romi-k12", "Ρώμη"), ("/parisi-k190", "Παρίσι"), ("/vienni-k7", "Βιέννη"), ("/mple-limni-k33", "Κόκκινη λίμνη")]
    )
    assert [row.suggested_slug for row in rows if row.findings] == ["kokkini-limni-k33"]


def test_suggestions_never_collide_and_become_a_map(run, tmp_path):
    (tmp_path / "crawl.csv").write_text("url,title\n/meli,Μέλι\n/?p=1,Μέλι\n/?p=2,ΜΕΛΙ\n", "utf-8")
    assert run("audit", "crawl.csv", "-f", "shopify").stdout.split()[-2:] == ["/?p=1,/meli-2", "/?p=2,/meli-3"]
    assert "no-words" not in run("audit", "crawl.csv", "--ignore", "no-words").stdout


def test_a_report_is_ordered_by_weight_and_keeps_markup_as_text(run, tmp_path):
    rows = "url,title,Clicks\n/meli-1kg,<script>Μέλι 2kg,2\n/kafes-1kg,=Καφές 2kg,70\n/tsai-vounou-kritis,Τσάι βουνού,900\n"
    (tmp_path / "crawl.csv").write_text(rows, "utf-8")
    for name in ("report.html", "report.xlsx"):
        run("audit", "crawl.csv", "--weight", "Clicks", "--report", name)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.index("/kafes") < page.index("/meli-1") < page.index("/tsai") and "<script>" not in page
    cell = openpyxl.load_workbook(io.BytesIO((tmp_path / "report.xlsx").read_bytes()))["Findings"]["B2"]
    assert (cell.value, cell.data_type) == ("=Καφές 2kg", "s")
    run("audit", "crawl.csv", "--language", "el", "--report", "report.html")
    assert "το slug λέει 1, ενώ ο τίτλος 2" in (tmp_path / "report.html").read_text("utf-8")


def test_english_slugs_teach_no_spelling():
    assert slug("Επικοινωνία", like=["/privacy-policy", "/gallery", "/city-style", "/my-story"]) == "epikoinonia"
    assert slug("αύριο", scheme="standard") == "avrio"


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4), st.lists(st.sampled_from(SCHEMES), min_size=1, max_size=12))
def test_a_slug_reads_back_with_its_titles_keys_whatever_site_it_follows(words, site):
    title = " ".join(words)
    assert search_keys("/" + slug(title, like=["/" + each for each in site])) == search_keys(title)


def test_a_data_frames_missing_meta_cells_are_empty():
    row = ("https://a.gr/meli-thymarisio", "Κρασί λευκό ξηρό")
    assert list(audit([(*row, pandas.NA, float("nan"))])) == list(audit([row]))


def test_a_folder_does_not_excuse_a_slug_that_shares_nothing_with_its_title():
    [row] = audit([("https://example.gr/anakainisi/anakainisi-kouzinas", "Πρόγραμμα εξετάσεων του χειμερινού εξαμήνου")])
    assert row.severity == "error"
