"""The focused crawl against breadth first, on a loopback site: `python -m eval.crawling DATA`.

The articles are real, from html-el.tar.xz. The links between them are synthetic: each page links
to two articles of its own section and ten picked from the whole paper. A link shows its target's
first words, or only an image; its URL is those words in Greeklish.
"""

import html
import random
import re
import sys
import tarfile
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from unidecode import unidecode

from eval.tables import print_table
from greekurl.engine.engine import default_engine
from greekurl.pages.document import read_page
from greekurl.pages.markup import parse_html
from greekurl.pages.sources import Loader
from greekurl.topics.crawl_store import CrawlStore
from greekurl.topics.crawler import Crawler, CrawlPlan

PAGES = 100
HEADLINE_WORDS = 10
TOPICS = {
    "sport": "ποδόσφαιρο, μπάσκετ, ομάδα, πρωτάθλημα, προπονητής, παίκτης, αγώνας, Ολυμπιακός, Παναθηναϊκός, ΑΕΚ",
    "economy": "οικονομία, χρηματιστήριο, μετοχή, τράπεζα, επένδυση, εταιρεία, αγορά, κέρδη, πληθωρισμός, επιτόκιο",
    "art": "θέατρο, μουσική, ταινία, παράσταση, συναυλία, έκθεση, μουσείο, σκηνοθέτης, φεστιβάλ, βιβλίο",
}


class Article(NamedTuple):
    section: str
    headline: str
    lines: list[str]


def read_articles(data: Path) -> list[Article]:
    articles = []
    with tarfile.open(data / "html-el.tar.xz") as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                lines = [
                    line for line in read_page(parse_html(file.read(), "cp1253")).lines() if len(line.split()) >= HEADLINE_WORDS
                ]
                if lines:
                    articles.append(Article(Path(member.name).parent.name, " ".join(lines[0].split()[:HEADLINE_WORDS]), lines))
    return articles


def make_site(articles: list[Article], image_links: bool) -> dict[str, bytes]:
    pick, numbers = random.Random(0), range(len(articles))
    paths = [
        f"/{n}/" + "-".join(re.findall("[a-z0-9]+", unidecode(article.headline).lower())) for n, article in enumerate(articles)
    ]
    sections = {article.section: [n for n in numbers if articles[n].section == article.section] for article in articles}

    def page(lines: list[str], targets: list[int]) -> bytes:
        labels = ('<img src="/i.png">' if image_links else html.escape(articles[n].headline) for n in targets)
        links = "".join(f'<li><a href="{paths[n]}">{label}</a>' for n, label in zip(targets, labels, strict=True))
        return ("<meta charset=utf-8>" + "".join(f"<p>{html.escape(line)}" for line in lines) + f"<ul>{links}</ul>").encode()

    site = {"/": page([], pick.sample(numbers, 30))}
    for path, article in zip(paths, articles, strict=True):
        site[path] = page(article.lines, pick.sample([*pick.sample(sections[article.section], 2), *pick.sample(numbers, 10)], 12))
    return site


def on_topic(articles: list[Article], site: dict[str, bytes], section: str, **options: bool) -> float:
    """The percentage of the first pages that the newspaper itself filed under the section."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if self.path in site else 404)
            self.end_headers()
            self.wfile.write(site.get(self.path, b""))

        def log_message(self, *_: object) -> None:
            pass

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        tempfile.TemporaryDirectory() as folder,
        Loader(delay=0) as loader,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        store = CrawlStore(Path(folder), create=True)
        list(
            Crawler(
                CrawlPlan(TOPICS[section], PAGES, 100, **options),
                default_engine(),
                store,
                loader,
                [f"http://127.0.0.1:{server.server_port}/"],
            ).run()
        )
        server.shutdown()
        numbers = [page.url.split("/")[3] for page in store.pages()]
    return 100 * sum(articles[int(number)].section == section for number in numbers if number) / len(numbers)


def main(data: Path) -> None:
    articles = read_articles(data)
    text_site, image_site = make_site(articles, False), make_site(articles, True)
    runs = {
        "breadth first": (text_site, {"best_first": False}),
        "best first, as published": (text_site, {"read_urls": False, "learn_words": False}),
        "best first": (text_site, {}),
        "best first, image links, URLs unread": (image_site, {"read_urls": False}),
        "best first, image links": (image_site, {}),
    }
    shares = {
        name: [on_topic(articles, site, section, **options) for section in TOPICS] for name, (site, options) in runs.items()
    }
    print_table((f"% on topic in the first {PAGES}", *TOPICS, "mean"), ((name, *row, mean(row)) for name, row in shares.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
