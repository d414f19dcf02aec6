import gzip
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from greekurl import InputError
from greekurl.files.numbers import parse_number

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
    assert urls_read(run, "-i", name) == URLS


def test_a_workbook_and_parquet(run, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Top queries", "Clicks"])
    sheet = book.create_sheet("Pages")
    for row in (["Report"], ["Top pages", "Clicks"], [A, 7], [], [B, 8]):
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    pyarrow.parquet.write_table(pyarrow.table({"clicks": [7, 8], "url": URLS}), tmp_path / "crawl.parquet")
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
