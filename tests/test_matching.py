import io
import json
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from greekurl import Extractor, Matcher, audit, search_keys, slug

PAGES = ["/meli-thymarisio-250gr", "/meli-thymarisio-450gr", "/lemoni", "/lemonia-viologika", "/xymos-portokali", "/tsai-vounou"]
OLD = ['/old/"; return 200 $host/tsai-vounou', "/palio/τσάι-βουνού", "/p.php?name=xymos-portokali", "/lemoni"]


@pytest.mark.parametrize(
    "spellings",
    ["θάλασσα ΘΑΛΑΣΣΑ thalassa 8alassa", "χώρα chora xwra hora", "ξύλο xylo ksilo 3ylo", "ευρώ evro eurw", "νεσκαφέ nescafe"],
)
def test_a_word_has_one_key_however_it_is_spelled(spellings):
    assert len({tuple(search_keys(word)) for word in spellings.split()}) == 1


def test_keys_tell_words_apart_and_lemma_keys_join_inflections():
    assert search_keys("χάρτης") != search_keys("ξάρτια") and search_keys("λεμόνια") != search_keys("lemoni")
    assert Extractor(form="lemma-key").keywords("/ta-portokalia") == search_keys("πορτοκάλι", lemmas=True)


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("μέλι 450gr", "/meli-thymarisio-450gr"),
        ("λεμόνια", "/lemonia-viologika"),
        ("πορτοκάλια", "/xymos-portokali"),
        ("tsai bounoy", "/tsai-vounou"),
        ("https://old.gr/shop/chymos_portokali.html", "/xymos-portokali"),
        ("ποδήλατο", None),
    ],
)
def test_match(query, best):
    assert next((match.url for match in Matcher(PAGES).match(query)), None) == best


def test_a_queries_export_is_read_as_it_is(run, tmp_path):
    (tmp_path / "q.csv").write_text("Top queries,Clicks\nτσάι,9\nποδήλατο,4\n", "utf-8")
    (tmp_path / "urls.txt").write_text("\n".join(PAGES))
    printed = run("match", "q.csv", "urls.txt", "--keep", "Clicks", "--unanswered", "-f", "jsonl").stdout
    assert json.loads(printed) == {"query": "ποδήλατο", "matches": [], "Clicks": "4"}


def redirect_map(run, folder, server):
    (folder / "old.txt").write_text("\n".join(OLD).replace(" ", "%20"), "utf-8")
    (folder / "new.txt").write_text("\n".join(PAGES))
    return run("match", "old.txt", "new.txt", "-f", server, "--min-score", 0.1).stdout


def test_a_live_url_is_never_redirected(run, tmp_path):
    rules = redirect_map(run, tmp_path, "nginx")
    assert rules.count("return 301") == 3 and "# still live: /lemoni" in rules


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_nginx_accepts_the_map(run, tmp_path):
    rules = redirect_map(run, tmp_path, "nginx")
    folders = "".join(f"{name}_temp_path {tmp_path}; " for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    server = f"{folders}access_log off; server {{ listen unix:{tmp_path}/s;\n{rules}}}"
    (tmp_path / "nginx.conf").write_text(f"pid {tmp_path}/pid; events {{}} http {{ {server} }}", "utf-8")
    assert subprocess.run(["nginx", "-t", "-e", "stderr", "-c", tmp_path / "nginx.conf"]).returncode == 0


@pytest.mark.skipif(not Path("/usr/lib/apache2/modules/mod_rewrite.so").exists(), reason="Apache is not installed")
def test_apache_accepts_the_map(run, tmp_path):
    modules = "".join(f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so\n" for name in ("mpm_event", "rewrite"))
    (tmp_path / "httpd.conf").write_text(
        f"ServerName localhost\nErrorLog errors\n{modules}{redirect_map(run, tmp_path, 'apache')}", "utf-8"
    )
    assert subprocess.run(["/usr/sbin/apache2", "-t", "-d", tmp_path, "-f", tmp_path / "httpd.conf"]).returncode == 0


@pytest.mark.parametrize(
    ("url", "title", "kinds"),
    [
        ("/meli-thymarisio", "Αττικό Μέλι Θυμαρίσιο 250gr | Το Μαγαζί", []),
        ("/2024/05/123456/coca-cola-330ml", "Coca Cola 330ml", []),
        ("/meli-pefkou", "Μέλι θυμαρίσιο", ["words-differ"]),
        ("/meli-250gr", "Μέλι 450gr", ["numbers-differ"]),
        ("/oi-kalyteres-paralies-tis-elladas-gia-oikogen", "Οι καλύτερες παραλίες της Ελλάδας για οικογένειες", ["cut-short"]),
        ("/p/12345", "Μέλι", ["no-words"]),
    ],
)
def test_audit(url, title, kinds):
    [row] = audit([("https://example.gr" + url, title)])
    assert [finding.kind for finding in row.findings] == kinds and bool(row.suggested_slug) == bool(kinds)


def test_pages_with_the_same_words_compete():
    rows = audit([("/prasino-tsai", "Πράσινο τσάι"), ("/tsai-prasino", "Τσάι πράσινο"), ("/kafes", "Καφές")])
    assert [[finding.kind for finding in row.findings] for row in rows] == [["competes"], ["competes"], []]


def test_a_report_is_ordered_by_weight_and_keeps_markup_as_text(run, tmp_path):
    (tmp_path / "crawl.csv").write_text("url,title,Clicks\n/meli-1,<script>Τσάι,2\n/kafes,=Ζάχαρη,70\n", "utf-8")
    for name in ("report.html", "report.xlsx"):
        run("audit", "crawl.csv", "--weight", "Clicks", "--report", name)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.index("/kafes") < page.index("/meli-1") and "<script>" not in page
    cell = openpyxl.load_workbook(io.BytesIO((tmp_path / "report.xlsx").read_bytes()))["Findings"]["B2"]
    assert (cell.value, cell.data_type) == ("=Ζάχαρη", "s")


@pytest.mark.parametrize(
    "pair",
    """αύριο:avrio αυτός:aftos Εύβοια:evvoia ευχή:efchi μπάλα:bala λάμπα:lampa άγγελος:angelos έλεγχος:elenchos Σφίγξ:sfinx
    Ταΰγετος:taygetos προϋπόθεση:proypothesi ντομάτα:ntomata γκάζι:gkazi ψυχή:psychi ουρανός:ouranos""".split(),
)
def test_elot_743(pair):
    assert slug(pair.partition(":")[0]) == pair.partition(":")[2]


def test_a_slug_follows_a_site_and_never_cuts_a_word(run):
    assert slug("Χωριό", like=["/xwra-kai-xwros", "/oxi-twra", "/exw-xrwma"]) == "xwrio"
    assert slug("Τα νέα της εβδομάδας", max_length=12, stop_words=False) == "nea"
    assert "collision" in run("slug", stdin="Νέα\nΝΕΑ\n").stderr


@pytest.mark.parametrize("lemmas", [False, True])
@pytest.mark.parametrize(
    "ways",
    [
        ("750 γρ", "750γρ.", "/750gr", "/750-g", "750 γραμμάρια"),
        ("2,5 κιλά", "2.5kg"),
        ("γάλα 1 λίτρο", "ΓΑΛΑ 1LT", "/gala-1lt.html"),
        ("Ε.Φ.Κ.Α.", "ΕΦΚΑ", "/efka"),
        ("η 19χρονη", "/i-19xroni"),
        ("Ελιές &amp; λάδι", "Ελιές & λάδι", "Ελιές &amp;amp; λάδι"),
        ("Galaxy S24+", "/galaxy-s24-plus"),
        ("κόκα κόλα", "coca cola"),
    ],
)
def test_one_thing_has_one_key_however_it_is_written(ways, lemmas):
    assert len({tuple(search_keys(way, lemmas=lemmas)) for way in ways}) == 1


def test_things_that_differ_keep_their_keys_and_slugs_apart():
    assert search_keys("μπαταρίες ΑΑ") != search_keys("μπαταρίες ΑΑΑ")
    assert (slug("Galaxy S24+"), slug("Ελιές &amp; λάδι"), slug("Ε.Φ.Κ.Α.")) == ("galaxy-s24-plus", "elies-ladi", "efka")


def test_a_url_has_no_key_for_its_scheme_suffix_or_extension():
    assert search_keys("https://www.meli.gr/thymarisio.html") == search_keys("μέλι θυμαρίσιο")
    assert search_keys("dr.oetker") == search_keys("dr oetker")


def test_keys_answers_each_line_while_its_input_stays_open(spawn):
    process = spawn("keys", stdin=subprocess.PIPE)
    for line, keys in (("Μέλι 500 γρ", b"meli 500 g\n"), ("", b"\n"), ("/meli-500gr", b"meli 500 g\n")):
        process.stdin.write(line.encode() + b"\n")
        process.stdin.flush()
        assert process.stdout.readline() == keys
