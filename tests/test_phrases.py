import json
import math
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greekurl import InputError, phrases
from greekurl.engine.engine import default_engine
from greekurl.pages.document import read_page
from greekurl.pages.links import page_links
from greekurl.pages.markup import parse_html
from greekurl.pages.rating import rate
from greekurl.pages.tokens import Tokens
from greekurl.pages.weights import PUBLISHED
from greekurl.pages.wording import Wording

FLAT = replace(PUBLISHED, introduction=0)
ARTICLE = """<title>Η κλιματική αλλαγή | Ημερήσιος Κήρυκας</title><h1>Κλιματική αλλαγή και γεωργία</h1>
<p>Η κλιματική αλλαγή απειλεί τις καλλιέργειες ελιάς σε όλη τη χώρα, λένε οι γεωπόνοι του πανεπιστημίου.
<p>Οι συνέπειες της κλιματικής αλλαγής φαίνονται ήδη στις καλλιέργειες ελιάς της Κρήτης και της Μεσσηνίας.
<p>Χωρίς νερό οι καλλιέργειες ελιάς μαραίνονται, και η κλιματική αλλαγή φέρνει ξηρασία κάθε καλοκαίρι."""
bodies = st.lists(st.sampled_from("red fox green hill of the . <p> <b> </b> Wild river".split()), max_size=40).map(" ".join)


def scores(html, weights=FLAT):
    words = Wording(read_page(parse_html(html)).blocks, Tokens(default_engine().lemmatiser, weights), weights)
    return {" ".join(key): rated.score for key, rated in rate(words, weights).best_first}


def texts(html, **options):
    return [phrase.text for phrase in phrases(html=html, **options).phrases]


def test_the_published_formula_with_nested_emphasis():
    # red weighs 1 + 2.5, fox 2, and the phrase occurs twice
    assert scores("red fox. <b><i>red</i></b> fox") == {"red fox": pytest.approx(math.sqrt(2) * 2 / (1 / 3.5 + 1 / 2) * 4)}


def test_candidates_cross_gluons_but_no_stop_word_punctuation_or_block():
    html = "birds of prey, green hill<p>red <!-- x --><script>var a</script> fox which wild<br>river of"
    assert set(scores(html)) == {"birds prey", "green hill", "red fox"}
    assert max(len(key.split()) for key in scores("aa bb cc dd ee ff gg")) == 5


def test_head_and_alt_text_count_and_sparse_keywords_weigh_more():
    found = scores('<title>red fox</title><meta name=description content="green hill"><img alt="wild river">')
    assert found["red fox"] > found["green hill"] > found["wild river"]
    sparse, dense = (scores(f'<meta name=keywords content="red fox{", word" * n}">')["red fox"] for n in (0, 30))
    assert sparse > dense


def test_the_introduction_and_capitals_weigh_more():
    found = scores("red fox. " + "the " * 300 + "green hill. Wild River", PUBLISHED)
    assert found["red fox"] > found["wild river"] > found["green hill"]


@given(bodies, st.floats(0.1, 10))
def test_scaling_the_weights_scales_the_ratings(body, factor):
    expected = {key: factor * score for key, score in scores(body, PUBLISHED).items()}
    assert scores(body, replace(PUBLISHED, body=factor)) == pytest.approx(expected)


@given(bodies)
def test_doubling_a_page_multiplies_ratings_by_eight(body):
    block = f"<table><td>{body}</table>"
    assert scores(block * 2) == pytest.approx({key: 8 * score for key, score in scores(block).items()})


def test_no_sub_phrase_of_a_chosen_one():
    assert texts("wild red fox. " * 3, published=True) == ["wild red fox"]


def test_inflections_count_together_and_menus_do_not_lead():
    menu = "<nav>" + "<a href=/>Μικρές Αγγελίες</a><br>" * 8 + "</nav>"
    assert texts(ARTICLE + menu)[0] == "κλιματική αλλαγή"
    assert "κλιματικής αλλαγής" not in texts(ARTICLE, top=30)
    assert texts(ARTICLE + menu, published=True)[0] == "Μικρές Αγγελίες"


def test_no_trailing_verb_and_no_lost_negation():
    assert not [text for text in texts(ARTICLE, top=30) if "απειλεί" in text or "μαραίνονται" in text]
    assert texts("<p>Οι μη κερδοσκοπικοί οργανισμοί και οι μη κερδοσκοπικοί οργανισμοί.")[0] == "μη κερδοσκοπικοί οργανισμοί"


def test_an_english_phrase_may_end_in_a_plural_but_not_in_a_verb_or_possessive():
    found = texts("<p>The space agency announces trade sanctions. The space agency's staff." * 2, top=30)
    assert {"space agency", "trade sanctions"} & set(found)
    assert not [text for text in found if text.endswith(("announces", "'s"))]


def test_a_headline_repeated_in_the_title_does_not_recur():
    headline = "<title>Sudden storm damage</title><h1>Sudden storm damage</h1><img alt='Sudden storm damage'>"
    assert phrases(html=headline).confidence < phrases(html="<p>Storm damage. Bad storm damage. New storm damage.").confidence


def test_a_copyright_line_is_furniture():
    assert not [
        text
        for text in texts(ARTICLE + "<p>Copyright © 2000 από τις Εκδόσεις Μαύρος Κύκνος στην Αθήνα και την Πάτρα")
        if "Κύκνος" in text
    ]


def test_links_to_tag_pages_are_evidence():
    body = "<p>Green tea and hot soup, so. Black coffee, so.<nav><a href=/{}/a>coffee</a></nav>"
    assert "coffee" in texts(body.format("tag"))[0] and "coffee" not in texts(body.format("shop"))[0]


def test_the_pages_url_is_evidence():
    body = "<p>Ο ζεστός καφές. Το μαύρο τσάι."
    assert texts('<link rel=canonical href="/zestos-kafes">' + body)[0] == "ζεστός καφές"
    assert texts('<link rel=canonical href="/mavro-tsai">' + body)[0] == "μαύρο τσάι"


def test_encodings_and_look_alike_capitals():
    old = "<p>Tρίτη Hλικία".encode("cp1253")
    assert texts(b"<meta charset=windows-1253>" + old, encoding="utf-8") == texts(old, encoding="cp1253") == ["Τρίτη Ηλικία"]
    with pytest.raises(InputError, match="--encoding"):
        texts(old)


def test_empty_binary_and_deeply_nested_pages():
    assert (texts(""), phrases(html=b"").confidence) == ([], 0)
    for html, cause in (
        (random.Random(0).randbytes(5000), "binary"),
        ("<div>" * 200_000, "nesting limit"),
        ("a" * 11 * 2**20, "size limit"),
    ):
        with pytest.raises(InputError, match=cause):
            texts(html)


def test_frames_are_read_but_only_from_the_pages_folder(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "private.html").write_text("secret words")
    (tmp_path / "site/main.html").write_text("red fox")
    (tmp_path / "site/top.html").write_text(
        "<frameset><frame src=main.html><frame src=../private.html><frame src=top.html></frameset>"
    )
    assert [phrase.text for phrase in phrases(tmp_path / "site/top.html").phrases] == ["red fox"]


@pytest.mark.parametrize("link", ['<a href="/poioi-eimaste"><img src=a.png></a>', '<a href="/p?id=2">Σχετικά με εμάς</a>'])
def test_a_thin_page_is_rescued_by_its_about_page(run, site, link):
    server = site({"/": "<a href=/other>Είσοδος</a>" + link, "/poioi-eimaste": ARTICLE, "/p?id=2": ARTICLE})
    record = json.loads(run("phrases", server.url, "--delay", 0, "-f", "jsonl").stdout)
    assert record["phrases"][0]["text"] == "κλιματική αλλαγή" and record["about"].startswith(server.url)


def test_snapshots_favour_what_stays(run, tmp_path):
    for day, news in enumerate(("green hill", "wild river", "stone bridge")):
        (tmp_path / f"{day}.html").write_text(f"<p>{news}. {news}. {news}. red fox. red fox.")
    assert "stone bridge" in run("phrases", "2.html").stdout.splitlines()[1]
    assert "red fox" in run("phrases", "--snapshots", ".").stdout.splitlines()[1]


def test_one_bad_page_does_not_stop_a_folder(run, tmp_path):
    (tmp_path / "a.html").write_bytes(b"\xe1\xe8" * 50)
    (tmp_path / "b.html").write_text("red fox")
    result = run("phrases", ".", "-f", "csv")
    assert "--encoding" in result.stdout and "red fox" in result.stdout and "1 of 2" in result.stderr


@pytest.mark.parametrize(
    "intruder",
    [
        "<div role=dialog>{}</div>",
        "<div style='display: none'>{}</div>",
        "<section><p>Εμείς και οι συνεργάτες μας χρησιμοποιούμε cookies με τη συγκατάθεσή σας.{}</section>",
        "<div>" + "<p>Device identifiers and browsing habits are stored by our partners." * 20 + "</div>",
    ],
)
def test_dialogs_hidden_text_and_other_languages_are_left_out(intruder):
    page = f"<title>Κλιματική αλλαγή</title><div aria-hidden=true><h1>Κλιματική αλλαγή</h1>{ARTICLE}</div>"
    noise = "<p>Τα αναγνωριστικά συσκευής και οι προτιμήσεις απορρήτου σας αποθηκεύονται εδώ για πάντα." * 20
    assert texts(page + intruder.format(noise)) == texts(page)


def test_json_ld_names_the_subject():
    body = "<p>Ο ζεστός καφές. Το μαύρο τσάι."
    for subject in ("ζεστός καφές", "μαύρο τσάι"):
        data = json.dumps({"@graph": [{"@type": "Recipe", "name": subject}]})
        assert texts(f'<script type="application/ld+json">{data}</script>{body}')[0] == subject


def test_confidence_falls_when_the_title_is_about_something_else():
    body = "<p>Storm damage hit the coast, and storm damage closed the roads. The storm damage was bad on the coast." * 9
    assert (
        phrases(html=f"<title>Storm damage</title>{body}").confidence
        > 2 * phrases(html=f"<title>Recipes</title>{body}", top=2).confidence
    )


def test_a_greek_phrase_is_a_whole_noun_phrase():
    body = "<p>Του Τμήματος Δημόσιας Υγείας. Πρωτάθλημα σε ανώμαλο δρόμο. Η τιμή του δολαρίου έναντι του ευρώ." * 3
    assert not [text for text in texts(body, top=50) if text.endswith(("Δημόσιας", "ανώμαλο", "έναντι"))]


@pytest.mark.parametrize(
    "declaration", ["<!--" + " " * 9000 + "--><meta charset=windows-1253>", "<?xml version='1.0' encoding='iso-8859-7'?>"]
)
def test_a_late_or_xml_declaration_is_honoured(declaration):
    assert texts(f"{declaration}<p>Τρίτη Ηλικία".encode("cp1253")) == ["Τρίτη Ηλικία"]


@pytest.mark.parametrize(
    "markup",
    [
        "<p>" + "".join(f"<font size={size}>" for size in range(900)) + "</p>" + "<p>k" * 5000,
        "<table><tr>" + "<td><font>k" * 1100,
        "<script>" + "i<n;" * 3000 + "</script>",
        "<select>" + "<option>k" * 20_000 + "</select>",
        "<p " + " ".join(f"a{number}" for number in range(20_000)) + ">",
    ],
    ids=range(5),
)
def test_odd_markup_is_rated(markup):
    assert "red fox" in texts("<p>red fox</p>" + markup)


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ("συστήματος διαχείρισης", "σύστημα διαχείρισης"),
        ("οριστικής διαγραφής", "οριστική διαγραφή"),
        ("Γενικής Συνέλευσης", "Γενική Συνέλευση"),
        ("εμπορικών σημάτων", "εμπορικά σήματα"),
        ("χώρο", "χώρος"),
        ("αγορά ακινήτου", "αγορά ακινήτου"),
    ],
)
def test_a_phrase_is_given_in_its_dictionary_form(given, wanted):
    assert texts(f"<p>{given}. {given}.")[0] == wanted


def test_a_phrase_is_given_whole_and_once():
    name = "Ιερά Μονή Αγίου Ιωάννου του Θεολόγου"
    found = texts(f"<title>{name}</title><p>Η {name} χτίστηκε το 1088.<p>Σήμερα η {name} έχει πλούσια βιβλιοθήκη με χειρόγραφα.")
    assert [text for text in found if "Αγίου" in text] == [name]


def test_text_for_screen_readers_is_read_once_and_links_as_browsers_do():
    markup = parse_html(
        '<h1><span aria-hidden=true>Κλιματική</span><span class=sr-only>Κλιματική</span></h1><a href="..\\b\\page.html">x'
    )
    assert read_page(markup).blocks[0].text == "Κλιματική"
    assert next(page_links(markup, "https://a.gr/a/one.html")).url == "https://a.gr/b/page.html"


def test_a_greek_ban_on_copying_is_no_content():
    ban = "Απαγορεύεται η αναδημοσίευση του περιεχομένου, κατά τους κανόνες Διεθνούς Δικαίου για τα πνευματικά δικαιώματα."
    story = (
        "Η συγκομιδή της ελιάς αρχίζει τον Νοέμβριο, και το ελαιοτριβείο δουλεύει μέρα και νύχτα για το φρέσκο ελαιόλαδο. " * 9
    )
    assert not [text for text in texts(f"<p>{story}<p>{ban}") if "Δικαίου" in text or "δικαιώματα" in text]
