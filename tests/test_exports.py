"""Files as shops, servers and spreadsheets save them. None is misread or half read in silence."""

import csv
import io
import json
import zipfile

import openpyxl
import pandas
import pyarrow
import pytest

from greekurl import Classifier, Extractor, map_pandas

PAGE = "https://kafes.gr/elies"
REQUEST = '"GET /elies HTTP/1.1" 200 15'
FILES = {
    "added field.log": (f"192.0.2.1 - - [05/Jan/2026:10:00:01 +0200] 2400 {REQUEST}\n", "/elies"),
    "empty user.log": (f'192.0.2.1 - "" [05/Jan/2026:10:00:01 +0200] {REQUEST}\n', "/elies"),
    "syslog.log": (f"Jan  5 10:00:01 web nginx: 192.0.2.1 - - [05/Jan/2026:10:00:01 +0200] {REQUEST}\n", "/elies"),
    "nginx.json": ('{"request":"GET /elies HTTP/1.1","http_referer":"https://example.com/syntages"}\n', "/elies"),
    "shopify.csv": ("Handle,Title,Image Src\nelies,Ελιές,https://cdn.example.com/a.jpg\n", "/products/elies"),
    "woocommerce.csv": ("ID,Name,Slug,Images\n1,Ελιές,elies,https://cdn.example.com/a.jpg\n", "/elies"),
    "shopify now.csv": ("Title,URL handle,Product image URL\nΕλιές,elies,https://cdn.example.com/a.jpg\n", "/products/elies"),
    "whole url.csv": (f"post_name,product_page_url\nelies,{PAGE}\n", PAGE),
    "variations.xml": (
        "<mywebstore><products><product><variations><variation><link>https://kafes.gr/elies?size=1</link></variation></variations>"
        f"<link>{PAGE}</link></product></products></mywebstore>",
        PAGE,
    ),
    "cloudfront.log": ("#Fields: x-edge-location cs(Host) cs-uri-stem\nATH50\ta.gr\t/%25CE%25B1%2520b\n", "a.gr/%CE%B1%20b"),
    "hosts.txt": ("# blocked\n0.0.0.0 stoiximan.gr # a site that takes bets\n", "stoiximan.gr"),
    "adblock.txt": ("[Adblock Plus 2.0]\n! Title: a list of some sites\n||stoiximan.gr^$third-party\n", "stoiximan.gr"),
    "legend.cdx": (f" CDX b a m\n20240101000000 {PAGE} text/html\n", PAGE),
    "ga4.csv": ("Landing page,Sessions\n(not set),9\n/elies,3\n(other),1\n", "/elies"),
    "skroutz.xml": (
        "<mywebstore><created_at>2026</created_at><products><product><name><![CDATA[Ελιές & λάδι]]></name>"
        f"<image>https://kafes.gr/a.jpg</image><link><![CDATA[{PAGE}]]></link></product></products></mywebstore>",
        PAGE,
    ),
    "guid.xml": (
        f'<rss><channel><item><guid isPermaLink="false">a.gr/7</guid></item><item><guid>{PAGE}</guid></item></channel></rss>',
        PAGE,
    ),
    "base.xml": (
        '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://kafes.gr/"><entry><link href="elies"/></entry></feed>',
        PAGE,
    ),
}


def records(run, *arguments):
    return list(map(json.loads, run(*arguments, "-f", "jsonl").stdout.splitlines()))


@pytest.mark.parametrize("name", FILES)
def test_the_page_is_read(run, tmp_path, name):
    (tmp_path / name).write_text(FILES[name][0], "utf-8")
    assert [each["url"] for each in records(run, "extract", name) if "error" not in each] == [FILES[name][1]]


def test_a_feeds_own_title_comes_before_its_pictures(run, tmp_path):
    item = f'<item><m:title xmlns:m="http://search.yahoo.com/mrss/">Φωτό</m:title><title>Ελιές</title><link>{PAGE}</link></item>'
    (tmp_path / "feed.xml").write_text(f"<rss><channel>{item}</channel></rss>", "utf-8")
    assert records(run, "audit", "-i", "feed.xml")[0]["title"] == "Ελιές"


def test_every_table_of_urls_is_read_or_named(run, tmp_path):
    with zipfile.ZipFile(tmp_path / "both.zip", "w") as archive:
        archive.writestr("first.csv", "url\n/meli\n")
        archive.writestr("second.csv", "Old address\n/tsai\n")
    assert "second.csv" in run("extract", "both.zip").output or "/tsai" in run("extract", "both.zip").stdout
    assert [each["url"] for each in records(run, "extract", "both.zip", "--sheet", "second.csv")] == ["/tsai"]


def test_a_workbook_gets_numbers_and_refuses_a_cell_that_it_would_cut(run, tmp_path):
    (tmp_path / "in.csv").write_text("url;Clicks\n/a;47.003\n/b;n/a\n/c;1.200,5\n")
    run("extract", "in.csv", "--keep", "Clicks", "-o", "out.xlsx")
    head, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert [row[head.index("Clicks")] for row in rows] == [47003, "n/a", 1200.5]
    (tmp_path / "in.csv").write_text(f"url,Note\n/a,{'x' * 40_000}\n")
    assert "32,767" in run("extract", "in.csv", "--keep", "Note", "-o", "out.xlsx", status=2).stderr


def test_each_input_may_have_its_own_encoding_and_a_total_is_no_query(run, tmp_path):
    (tmp_path / "q.csv").write_text("Query;Clicks\nμέλι;2\nΣύνολο;2\n", "cp1253")
    (tmp_path / "pages.txt").write_text("/μέλι\n", "utf-8")
    [answer] = records(run, "match", "q.csv", "pages.txt", "--encoding", "cp1253", "--encoding", "utf-8")
    assert answer["matches"][0]["url"] == "/μέλι"


def test_sentences_and_missing_titles_are_named(run, tmp_path):
    (tmp_path / "notes.txt").write_text("This is not a list of any addresses at all\n" * 5)
    assert "not URLs" in run("extract", "notes.txt", status=2).stderr
    (tmp_path / "crawl.csv").write_text("url,title\n/meli,\n")
    assert "title" in run("audit", "crawl.csv", status=2).stderr


def test_a_directory_as_excel_saves_it(tmp_path):
    (tmp_path / "known.csv").write_text('Our sites;\n;\nCategory;Host\n"C#, .NET";xn--ixanjetild6aev.gr\n', "utf-8-sig")
    host = "xn--ixanjetild6aev.gr"
    assert Classifier(directory=tmp_path / "known.csv").classify(host).category == "C#, .NET"


def test_frames_keep_their_index_and_arrow_reads_as_a_list_does():
    frame = pandas.DataFrame({"url": ["/tsai", "/kafes"]}, index=[9, 2])
    assert list(map_pandas(frame)["keywords"][2]) == ["καφές"]
    column = pyarrow.chunked_array([pyarrow.array(["/tsai", None]).dictionary_encode()] * 2)
    assert list(Extractor().keywords_many(column)) == [("τσάι",), ()] * 2
    assert Extractor().extract_arrow(column)["keywords"].to_pylist() == [["τσάι"], None] * 2
    assert Classifier().classify_arrow(pyarrow.array(["odontiatros.gr"]))["category"].to_pylist() == ["health"]


def test_csv_from_a_batch_is_that_of_its_results_even_when_urls_repeat(run, tmp_path):
    urls = ["/ta-nea", "http://[", "=a.gr/meli", "https://web.archive.org/web/2019/https://a.gr/tsai", "/12"] * 300
    (tmp_path / "in.csv").write_text("url,n\n" + "".join(f"{url},{at}\n" for at, url in enumerate(urls)))
    quick, slow = (
        [row[:5] + row[6:] for row in csv.reader(io.StringIO(run("extract", "in.csv", "--keep", "n", "-f", "csv", *more).stdout))]
        for more in ((), ("--alternatives", 1))
    )
    assert quick == slow and len(quick) == 1501


def ods(path, rows):
    names = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text"))
    table = (
        f'<office:body><office:spreadsheet><table:table table:name="a">{rows}</table:table></office:spreadsheet></office:body>'
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<office:document-content {names}>{table}</office:document-content>")


def test_an_ods_with_a_far_cell_is_streamed_and_one_of_endless_repeats_refused(run, tmp_path):
    row = '<table:table-row table:number-rows-repeated="{}"><table:table-cell>{}</table:table-cell></table:table-row>'.format
    ods(tmp_path / "far.ods", row(1, "<text:p>/meli</text:p>") + row(10**9, "") + row(1, "<text:p>/tsai</text:p>"))
    assert [each["url"] for each in records(run, "extract", "far.ods")] == ["/meli", "/tsai"]
    ods(tmp_path / "many.ods", row(10**9, "<text:p>/meli</text:p>"))
    assert "10,000" in run("extract", "many.ods", status=2).stderr


def test_two_date_ranges_of_one_report_are_not_merged(run, tmp_path):
    tables = (f"# Start date: 20260{month}01\n# End date: 20260{month}28\nPage path,Views\n/meli,{month}\n\n" for month in (1, 2))
    (tmp_path / "ga4.csv").write_text("# ----------------\n# Pages\n# ----------------\n" + "".join(tables))
    done = run("summary", "ga4.csv", "--weight", "Views", "-f", "jsonl")
    assert json.loads(done.stdout)["weight"] == 1 and "--sheet" in done.stderr


@pytest.mark.parametrize("line", ["0.0.0.0 stoiximan.gr", "127.0.0.1\tstoiximan.gr", "||stoiximan.gr^", "address=/stoiximan.gr/"])
def test_a_block_lists_line_is_its_host(line):
    assert Classifier().classify(line).flags == ("gambling",) and Extractor().extract(line).target == "stoiximan.gr"


def test_woocommerces_own_export_is_refused_with_its_cause(run, tmp_path):
    (tmp_path / "a.csv").write_text("ID,Name,Visibility in catalog,External URL\n1,Ελιές,visible,https://allo.gr/a\n", "utf-8")
    assert "WooCommerce" in run("extract", "a.csv", status=2).stderr


def test_queries_beside_their_counts_need_no_header(run, tmp_path):
    (tmp_path / "q.csv").write_text("μέλι\t12\nτσάι\t7\n", "utf-8")
    (tmp_path / "u.txt").write_text("/meli\n/tsai\n")
    assert [each["query"] for each in records(run, "match", "q.csv", "u.txt")] == ["μέλι", "τσάι"]


def test_keys_gives_one_line_for_a_line_with_a_carriage_return(run):
    assert run("keys", stdin=b"meli\rtiri\r\nladi\n").stdout == "meli tiri\nladi\n"
