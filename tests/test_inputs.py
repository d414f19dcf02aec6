import gzip
import json
import zipfile
from html import escape

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from greekurl import InputError
from greekurl.tables.numbers import parse_number

A, B = URLS = ["https://kafes.gr/νέα", "https://kafes.gr/a,b?x=1"]
SITEMAP = '<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{}</urlset>'
ENTRIES = "".join(f"<url><loc> {url} </loc><image><loc>https://kafes.gr/i.png</loc></image></url>" for url in URLS)
TEXTS = {
    "list.txt": f"# mine\n{A}\n\n  {B}\n",
    "one column.csv": f"URL\n{A}\n{B}\n",
    "no header.csv": f'{A},1\n"{B}",2\n',
    "console.csv": f'Top pages,Clicks\n{A},1\n,\n"{B}",2\n',
    "translated.csv": f'Pagine principali,Clic\n{A},1\n"{B}",2\n',
    "frog.csv": f'"Internal - All"\n"Address","Title 1"\n"{A}","two\nlines"\n"{B}",""\n',
    "analytics.csv": f'# ------\n# Pages, screens\n\nViews,Page path and screen class\n1,{A}\n2,"{B}"\n',
    "excel.csv": f"sep=;\nΌνομα;Διεύθυνση;Site\nα;Οδός 1;{A}\nβ;Οδός 2;{B}\n",
    "ahrefs.txt": f"#\tURL\tRating\n1\t{A}\t3,5\n2\t{B}\t4\n",
    "records.jsonl": "".join(json.dumps({"n": 1, "url": url}) + "\n" for url in URLS),
    "index.cdxj": "".join(f"gr,kafes)/ 20240101000000 {json.dumps({'url': url})}\n" for url in URLS),
    "squid.log": "".join(f"1700000000.123    5 10.0.0.1 TCP_MISS/200 10 GET {url} - DIRECT/- text/html\n" for url in URLS),
    "nginx.log": "".join(
        f'10.0.0.1 - - [01/Jan/2024:00:00:00 +0200] "GET {url} HTTP/1.1" 200 5 "https://ref.gr/" "UA"\n' for url in URLS
    ),
    "sitemap.xml": SITEMAP.format(ENTRIES),
    "hashtags.csv": f'Title,URL\n"#1 site",{A}\n# a comment\n#tag,"{B}"\n',
    "quotes.tsv": f'Title\tURL\n"Best coffee\t{A}\n"So" good\t{B}\n',
    "last quotes.tsv": f'URL\tTitle\n{A}\t"Best\n{B}\t12"\n',
    "excel.tsv": f'URL\tTitle\n{A}\t"two\n""lines"""\n{B}\tone\n',
    "ga4.csv": "# ----------------\n# Snapshot\n\n# Start date: 20240101\nNth day,Users\n"
    + "".join(f"{day},5\n" for day in range(90))
    + "\n# Start date: 20240101\nSession source,Users\ngoogle.com,4\n"
    + f'\n# Start date: 20240101\nPage path and screen class,Views\n{A},1\n"{B}",2\n'
    + "\n# Start date: 20240101\nCountry,Users\nGreece,4\n",
    "wayback.txt": "".join(f"gr,kafes)/ 20240101000000 {url} text/html 200 ABC 123\n" for url in URLS),
    "wayback.json": json.dumps([["urlkey", "original"], *(["gr,kafes)/", url] for url in URLS)]),
    "array.json": json.dumps([{"url": url} for url in URLS], indent=2),
    "access.log.1": "#Software: IIS\n#Fields: date cs-uri c-ip\n" + "".join(f"2024-01-01 {url} 10.0.0.1\n" for url in URLS),
    "feed": "<rss><channel><link>https://kafes.gr</link><image><url>x</url></image>"
    + "".join(f"<item><title>R&amp;D&#160;</title><link>{url}</link></item>" for url in URLS)
    + "</channel></rss>",
    "atom.xml": '<feed xmlns="http://www.w3.org/2005/Atom"><link href="https://kafes.gr"/>'
    + "".join(f'<entry><link rel="edit" href="https://kafes.gr/e"/><link href="{url}"/></entry>' for url in URLS)
    + "</feed>",
}
SAVINGS = {
    "plain": str.encode,
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def index_of(*names):
    return (
        "<sitemapindex>" + "".join(f"<sitemap><loc>https://kafes.gr/{name}</loc></sitemap>" for name in names) + "</sitemapindex>"
    )


def urls_read(run, *arguments, **options):
    return [json.loads(line)["url"] for line in run("extract", "-f", "jsonl", *arguments, **options).stdout.splitlines()]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", TEXTS)
def test_every_kind_of_text_file_however_saved(run, tmp_path, name, saving):
    (tmp_path / name).write_bytes(SAVINGS[saving](TEXTS[name]))
    assert urls_read(run, name) == URLS


def test_a_workbook_and_parquet(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Top queries", "Clicks"], ["καφές", 3], ["ιστοσελίδα", 2], ["kafes.gr", 1]):
        book.active.append(row)
    sheet = book.create_sheet("Pages")
    for row in (["Report"], ["Top pages", "Clicks"], [A, 7], [], [B, 8]):
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    pyarrow.parquet.write_table(
        pyarrow.table({"clicks": [7, 8], "url": [url.encode() for url in URLS]}), tmp_path / "crawl.parquet"
    )
    lines = run("extract", "book.xlsx", "crawl.parquet", "--keep", "Clicks").stdout.splitlines()
    assert [line.split("\t")[:2] for line in lines] == [[A, "7"], [B, "8"]] * 2


def test_standard_input_has_no_header_unless_asked(run):
    assert urls_read(run, "-i", "-", stdin=f"url\n{A}\n") == ["url", A]
    assert urls_read(run, "--input-format", "csv", stdin=f"url\n{A}\n") == [A]


def test_greek_excel_needs_its_encoding_named(run, tmp_path):
    (tmp_path / "old.csv").write_bytes(TEXTS["excel.csv"].encode("cp1253"))
    assert "--encoding" in run("extract", "-i", "old.csv", status=2).stderr
    assert urls_read(run, "-i", "old.csv", "--encoding", "cp1253") == URLS


def test_two_url_columns_need_a_choice(run, tmp_path):
    (tmp_path / "links.csv").write_text(f"Source,Target\n{A},https://b.gr\n", "utf-8")
    message = run("extract", "-i", "links.csv", status=2).stderr
    assert "--column" in message and "'Source', 'Target'" in message
    assert urls_read(run, "-i", "links.csv", "--column", "target") == ["https://b.gr"]


def test_a_bad_json_line_is_reported_in_its_place(run, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"url": "a.gr"}\n{"url": \n{"url": "b.gr"}\n')
    lines = run("extract", "-i", "a.jsonl", "-f", "jsonl").stdout.splitlines()
    assert ["error" in json.loads(line) for line in lines] == [False, True, False]


def test_a_sitemap_index_reads_the_files_beside_it(run, tmp_path):
    (tmp_path / "index.xml").write_text(index_of("part.xml.gz", "part.xml.gz"))
    (tmp_path / "part.xml.gz").write_bytes(gzip.compress(TEXTS["sitemap.xml"].encode()))
    assert urls_read(run, "-i", "index.xml") == URLS


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"in": lambda: index_of("in")}, "sitemap loop"),
        ({"in": lambda: index_of("gone.xml")}, "download it"),
        ({name: lambda name=name: index_of(name + "n") for name in ("in", "inn", "innn", "innnn", "innnnn")}, "depth limit"),
        ({"in": lambda: SITEMAP.format(" " * 53_000_000)}, "size limit"),
        ({"in": lambda: '<!DOCTYPE u [<!ENTITY a "aa">]><urlset><url><loc>&a;</loc></url></urlset>'}, "entities"),
        ({"in": lambda: SITEMAP.format("<url><loc>https://kafes.gr/?a&b</loc></url>")}, "must write & as &amp;"),
        ({"in": lambda: "a" * 2_000_000}, "line length limit"),
        ({"in": lambda: 'url,n\n"a.gr,1\nb.gr,2\n'}, "quote"),
    ],
)
def test_limits_are_named(run, tmp_path, files, cause):
    for name, content in files.items():
        (tmp_path / name).write_bytes(gzip.compress(content().encode(), 1))
    assert cause in run("extract", "-i", "in", status=2).stderr


@pytest.mark.parametrize(
    ("cell", "decimal", "number"),
    [
        ("12", None, 12),
        ("1,5", None, 1.5),
        ("1.234,5", None, 1234.5),
        ("1,234,567", None, 1234567),
        ("1.234", ",", 1234),
        ("", None, 0),
    ],
)
def test_numbers(cell, decimal, number):
    assert parse_number(cell, decimal) == number


@pytest.mark.parametrize(("cell", "cause"), [("1.234", "--decimal"), ("many", "not a number"), ("nan", "not a number")])
def test_doubtful_numbers_are_not_guessed(cell, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(cell)


@pytest.mark.parametrize("last", ["Total,8", "Γενικό σύνολο,8", ",8,Grand total", "```"])
def test_a_reports_last_row_is_no_url(run, tmp_path, last):
    (tmp_path / "report.csv").write_text(f"url,clicks\nkafes.gr,3\ntotal.gr,5\n{last}\n", encoding="utf-8")
    assert run("extract", "report.csv").output == "kafes.gr\tκαφές\ntotal.gr\ttotal\n"


def test_an_empty_file_is_remarked_on(run, tmp_path):
    (tmp_path / "none.csv").write_text("")
    assert "holds no URLs" in run("extract", "none.csv").stderr


def test_a_search_console_zip(run, tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("Ερωτήματα.csv", "Κορυφαία ερωτήματα,Κλικ\nιστοσελίδα,3\nκαφές,1\n")
        archive.writestr("Σελίδες.csv", TEXTS["console.csv"])
        archive.writestr("Filters.csv", "Filter,Value\nSearch type,Web\nPage,+kafes\n")
    assert urls_read(run, "export.zip") == URLS


def test_logs_that_keep_the_host_apart(run, tmp_path):
    caddy = {"logger": "http.log.access", "request": {"host": "kafes.gr", "uri": "/nea?x=1"}, "status": 200}
    (tmp_path / "x.ndjson").write_text(json.dumps(caddy) + "\n")
    (tmp_path / "u_ex.log").write_text(
        "#Fields: cs-host cs-uri-stem cs-uri-query\nkafes.gr /nea x=1\n#Fields: cs-uri-stem cs-uri-query\n/nea -\n"
    )
    assert urls_read(run, "x.ndjson", "u_ex.log") == ["kafes.gr/nea?x=1", "kafes.gr/nea?x=1", "/nea"]


def test_a_missing_data_file_is_no_url(run):
    for name in ("Pagez.csv", "exports/Pagez.csv", "access.log.2"):
        assert "there is no file" in run("extract", name, status=2).stderr
    assert urls_read(run, "kafes.gr/times.csv", "/no-such-folder/times.csv") == [
        "kafes.gr/times.csv",
        "/no-such-folder/times.csv",
    ]


@pytest.mark.posix
def test_an_indexs_sitemaps_may_share_a_name(run, tmp_path):
    names = ("el/sitemap.xml", "en/sitemap.xml", "sitemap.xml?page=2", "urls.txt")
    (tmp_path / "sitemap.xml").write_text(index_of(*names))
    for number, name in enumerate(names):
        assert f"https://kafes.gr/{name}" in run("extract", "sitemap.xml", status=2).stderr
        (tmp_path / name).parent.mkdir(exist_ok=True)
        url = f"https://kafes.gr/?a={number}&b"
        (tmp_path / name).write_text(url if name.endswith("txt") else SITEMAP.format(f"<url><loc>{escape(url)}</loc></url>"))
    assert urls_read(run, "sitemap.xml") == [f"https://kafes.gr/?a={number}&b" for number in range(4)]


def test_fetching_an_index_and_its_sitemaps(run, site):
    server = site({"/a.xml.gz": (200, {"Content-Type": "application/gzip"}, gzip.compress(TEXTS["sitemap.xml"].encode()))})
    server.pages["/index.xml"] = f"<sitemapindex><sitemap><loc>{server.url}/a.xml.gz</loc></sitemap></sitemapindex>"
    assert urls_read(run, "--fetch", "--delay", 0, f"{server.url}/index.xml") == URLS
    assert "404" in run("extract", "--fetch", "--delay", 0, f"{server.url}/gone.xml", status=2).stderr


def test_a_feeds_titles_serve_evaluate(run, tmp_path):
    (tmp_path / "feed.xml").write_text(
        "<rss><channel><item><title>Ο καφές</title><link>/kafes</link></item></channel></rss>", "utf-8"
    )
    assert json.loads(run("evaluate", "feed.xml", "-f", "json").stdout)["title"] == 1


def test_a_stray_cell_far_down_a_sheet_takes_no_memory(spawn, tmp_path):
    book = openpyxl.Workbook()
    for row in (["url"], [A]):
        book.active.append(row)
    book.active["Z1048576"] = "x"
    book.save(tmp_path / "book.xlsx")
    resource = pytest.importorskip("resource")
    process = spawn(
        "extract", tmp_path / "book.xlsx", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
    )
    assert process.communicate()[0].decode().startswith(A)
