"""Few pairs on a page, odd labels and typed values, and what looks like them and is none."""

import pytest

from pageglean.attributes.extraction import extract
from pageglean.attributes.finding import finder
from pageglean.attributes.finding.meaning import AS_LABEL, Meanings, phrase_vectors
from pageglean.attributes.finding.model import MODEL_FILE, read_model
from pageglean.attributes.finding.wording import WORDINGS, wording_of
from pageglean.attributes.model_files import MODELS
from pageglean.page.blocks import Blocks
from pageglean.page.html_reader import read_html

PROSE = "<p>" + "We have looked after the town's families for many years, and gladly. " * 4 + "</p>"
JAPANESE_PROSE = "<p>" + "地域の皆さまに安心して通っていただけるよう努めております。" * 4 + "</p>"
TIMES = "<div><p>Prep time: 10 minutes</p><p>Cook time: 25 minutes</p><p>Serves: 4</p></div>"


def shown(body, title):
    html = f"<title>{title}</title><main><h1>{title}</h1>{body}</main>"
    return [pair for pair in extract(read_html(html)).pairs if pair.origin == "page"]


def facts(body, title):
    return {pair.attribute: pair.value for pair in shown(body, title)}


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("(541) 555-0142", "telephone"),
        ("0263-55-0142", "telephone"),
        ("+44 113 496 0142", "telephone"),
        ("12 Quarry Road", "address"),
        ("〒390-0811 長野県松本市", "address"),
        ("Mon-Fri 9am - 5pm", "hours"),
        ("9:00～18:00", "hours"),
        ("from $12.50", "money"),
        ("1,000万円", "money"),
        ("1 hr 20 min", "duration"),
        ("約15分", "duration"),
        ("2.4 kg", "measure"),
        ("21 February 2024", "date"),
        ("平成23年7月", "date"),
        ("desk@brook.example", "online"),
        ("KT-2200X", "code"),
    ],
)
def test_the_type_of_a_value(text, wording):
    assert WORDINGS[wording_of(text) - 1] == wording


def test_a_label_is_known_by_its_meaning():
    lexicon = read_model((MODELS / MODEL_FILE).read_bytes()).lexicon
    labels, others = ["girth", "viscosity", "湿度"], ["goodbye", "wonderful", "感謝"]
    assert not lexicon.strings.keys() & labels
    odds = Meanings(lexicon.meanings).log_odds(phrase_vectors(labels + others))[:, AS_LABEL]
    assert odds[:3].mean() > odds[3:].mean() + 1


def test_a_clinic_s_address_telephone_and_hours_are_three_pairs():
    pairs = {
        "Address": "12 Quarry Road, Alder, OR 97330",
        "Phone": "(541) 555-0142",
        "Opening hours": "Mon-Fri 9am to 5pm",
    }
    body = "".join(f"<h3>{label}</h3><p>{value}</p>" for label, value in pairs.items())
    assert facts(PROSE * 2 + f"<div>{body}</div>", "Alder Family Clinic") == pairs


@pytest.mark.parametrize("gap", ["", ".", " ", "："])
def test_a_line_with_a_telephone_and_a_fax(gap):
    line = f"<p>長野県松本市本町1-2-3<br>TEL{gap}0263-55-0142　FAX{gap}0263-55-0143</p>"
    assert facts(JAPANESE_PROSE + line, "こだま内科") == {
        "TEL": "0263-55-0142",
        "FAX": "0263-55-0143",
    }


def test_a_label_that_runs_into_its_value_keeps_exact_spans():
    blocks = Blocks(read_html("<p>Height (with lid)86mm</p><p>TEL0263-55-0142</p>"))
    assert blocks.texts == ["Height (with lid)", "86mm", "TEL", "0263-55-0142"]
    assert [span[1:] for span in blocks.spans(*blocks.extent(1, 2))] == [(17, 21)]


@pytest.mark.parametrize(
    "label", ["Width / depth", "Revenue 2023", "休日／休暇", "TEL/FAX", "賃料〈月額〉"]
)
@pytest.mark.parametrize("row", ["<table><tr><td>{}<td>12", "<div><p class=label>{}</p><p>12</p>"])
def test_a_slash_a_year_or_a_remark_does_not_cut_a_label(row, label):
    assert Blocks(read_html(row.format(label))).texts == [label, "12"]


def test_an_edition_in_brackets_is_part_of_the_label():
    assert Blocks(read_html("<p>Blu-ray【通常版】：4,800円")).texts == [
        "Blu-ray【通常版】",
        "4,800円",
    ]


def test_a_value_stops_at_the_next_row_s_header():
    rows = [("商号", "株式会社こだま"), ("代表取締役", "児玉　一郎"), ("取締役", "児玉　花子")]
    rows += [("取締役", "北山　誠"), ("資本金", "300万円")]
    table = "".join(f"<tr><th>{label}<td>{value}" for label, value in rows)
    assert facts(f"<table>{table}</table>", "会社概要")["代表取締役"] == "児玉　一郎"


def test_numbers_before_their_captions_are_not_read_out_of_step():
    counts = {"Beds": "3", "Bath": "1", "Parking": "2"}
    cells = "".join(f"<span><span>{n}</span> <span>{c}</span></span>" for c, n in counts.items())
    assert facts(f"<div>{cells}<span>315m²</span></div>{PROSE}", "8 Mill Lane") == counts


def test_a_plan_s_price_stands_past_its_blurb():
    plans = {"Starter": "$9/month", "Professional": "$29/month", "Business": "$79/month"}
    card = (
        "<div class=plan><h3>{}</h3><p>For those who want {} of it</p><div class=price>{}</div>"
        "<ul><li>Shared boards<li>Email support</ul><a href=/>Start now</a></div>"
    )
    sizes = ("a little", "more", "all")
    cards = "".join(card.format(n, s, p) for (n, p), s in zip(plans.items(), sizes, strict=True))
    assert facts(f"<h2>Pricing</h2><div>{cards}</div>", "Notekeeper") == plans


def test_a_nutrition_label_without_its_daily_values():
    amounts = {"Total Fat": "9g", "Sodium": "310mg", "Dietary Fiber": "3g", "Protein": "12g"}
    rows = "".join(f"<div><b>{n}</b> {v}<div>1{len(n)}%</div></div>" for n, v in amounts.items())
    assert facts(f"<div class=nutrition>{rows}</div>", "Oat bars") == amounts


@pytest.mark.parametrize(
    "decoy",
    [
        "<h2>Instructions</h2>" + PROSE + "<h2>Notes</h2>" + PROSE,
        "<div><span>Storage</span><button>Show more</button></div>",
    ],
)
def test_a_heading_over_prose_or_a_button_is_no_pair(decoy):
    assert facts(TIMES + decoy, "Leek soup").keys() == {"Prep time", "Cook time", "Serves"}


def test_an_error_page_states_no_facts():
    details = "<p>Status: 403<br>Location: Frankfurt<br>Date: 3 May 2024<br>Code: 1020-AB</p>"
    assert shown(details, "Parcel 1020")
    assert not shown(details, "403 Forbidden")


def test_pairs_past_the_limit_are_left_out(monkeypatch):
    monkeypatch.setattr(finder, "MOST_PAIRS", 2)
    assert facts("<p>Course: Starter<br>Cuisine: Welsh<br>Diet: Vegan</p>", "Leek soup") == {
        "Course": "Starter",
        "Cuisine": "Welsh",
    }


def test_credits_that_end_in_by_are_pairs():
    credits = {"Produced by": "Ann Porter", "Mixed by": "Luis Ortega", "Mastered by": "Mei Tanaka"}
    lines = "<br>".join(f"{role} {name}" for role, name in credits.items())
    album = f"<p>Label: Northway<br>Released: 3 May 2024<br>{lines}</p>"
    assert facts(album, "Night Ferry").items() >= credits.items()


def test_pairs_inside_a_value_do_not_cut_it_short():
    pay = "月給：250,000円<br>昇給：年1回<br>賞与：年2回<br>交通費：全額支給"
    rows = {"職種": "看護師", "給与": pay, "勤務地": "長野県松本市"}
    table = "".join(f"<tr><th>{label}<td>{value}" for label, value in rows.items())
    assert facts(f"<table>{table}</table>", "募集要項")["給与"] == pay.replace("<br>", "\n")
