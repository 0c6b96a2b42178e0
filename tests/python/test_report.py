"""report.html, as text and in a real browser."""

import os
import re
import shutil
from datetime import date

import duckdb
import pytest
from selenium import webdriver

from wardhouse.display import charts
from wardhouse.display.blocks import Charts, Column, Items, Section, Table, percent
from wardhouse.display.counts import count
from wardhouse.report.contents import gather
from wardhouse.report.document import write_report
from wardhouse.report.html import render, render_failure

HOSTILE = "<script>alert('$x$')</script> {{ 1 + 1 }} 血糖"


@pytest.fixture(scope="module")
def page(demo_out):
    return (demo_out / "report.html").read_text(encoding="utf-8")


def test_it_opens_with_what_was_built_and_has_every_section(page):
    titles = re.findall("<h2>(.*?)</h2>", page)
    assert titles[:4] == ["Overview", "Data quality", "Population", "Risk: admission"]
    assert {"Risk: diabetes", "Prescribing", "Cost of stays", "Decisions"} <= set(titles)


def test_it_loads_nothing(page):
    assert not re.search(r"https?:|<script|<link|<img|@import|url\((?!#)|href=\"(?!#)", page)


def test_it_holds_no_patients_or_visits_id(page, demo):
    words = set(re.findall(r"[\w-]+", page))
    ids = demo.frame("select patient_id, visit_id from marts.encounters")
    assert not words & {*ids["patient_id"], *ids["visit_id"]}


def test_the_bands_behind_its_curves_hold_every_patient_and_no_small_count(demo):
    assert demo.rows("""
        select sum(patients), least(min(events), min(patients - events)) >= 11, count(*) > 10
        from ml.risk_bands where task = 'admission'
    """) == demo.rows("""
        select value::bigint, true, true from ml.metrics
        where task = 'admission' and model = 'ensemble' and split = 'test' and metric = 'rows'
    """)


def test_a_small_count_hides_itself_and_the_figures_made_from_it():
    columns = [
        Column("Group", "group"),
        Column("Count", "n", count),
        Column("Rate", "rate", percent),
    ]
    rows = [{"group": "a", "n": n, "rate": 0.5} for n in (0, 10, 11)]
    assert list(Table("", columns, rows).cells()) == [
        ["a", "0", "50.0%"],
        ["a", "<11", "hidden"],
        ["a", "11", "50.0%"],
    ]
    failure = render_failure(["failed on 3 rows, 1,003 rows and 13 rows; 2 × after death"])
    assert "on &lt;11 rows, 1,003 rows and 13 rows; &lt;11 × after" in failure


def test_users_text_stays_text_in_lists_tables_and_charts():
    blocks = [
        Items([(HOSTILE, HOSTILE)]),
        Table(HOSTILE, [Column(HOSTILE, "name")], [{"name": HOSTILE}]),
        Charts([charts.bars(HOSTILE, "x", [HOSTILE], {"a": [1]})]),
    ]
    html = render(HOSTILE, [Section(HOSTILE, blocks)], [], date(2024, 12, 31))
    assert "<script" not in html
    assert "血糖" in html and "{{ 1 + 1 }}" in html
    assert "$x$" in html[html.index("<svg") : html.index("</svg>")]


@pytest.mark.slow
def test_the_published_file_gives_the_same_report_as_the_build(page, demo):
    with duckdb.connect(demo.path, read_only=True) as connection:
        assert write_report(connection, gather(connection), []) == page


@pytest.fixture(scope="module")
def browser():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        pytest.skip("chromium and chromedriver are not on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = ["headless", "disable-gpu", "disable-background-networking", "disable-component-update"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


@pytest.mark.parametrize("width", [1280, 375])
def test_it_fits_a_laptop_and_a_phone_and_fetches_nothing(browser, demo_out, width):
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get((demo_out / "report.html").as_uri())
    found = browser.execute_script("""
        const figures = [...document.querySelectorAll("figure")];
        const isCut = (text, frame) => text.left < frame.left - 1 || text.right > frame.right + 1;
        return {
            pageWidth: document.documentElement.scrollWidth,
            fetched: performance.getEntriesByType("resource").length,
            widths: figures.map(figure => figure.querySelector("svg").clientWidth),
            captions: figures.map(figure => figure.querySelector("figcaption").innerText),
            cut: figures.flatMap(figure => [...figure.querySelectorAll("text")]
                .filter(text => isCut(text.getBoundingClientRect(), figure.getBoundingClientRect()))
                .map(text => text.textContent)),
        };
    """)
    assert found["pageWidth"] <= width
    assert (found["fetched"], found["cut"], browser.get_log("browser")) == (0, [], [])
    assert len(found["widths"]) > 10 and min(found["widths"]) > 300
    assert all(caption.endswith(".") for caption in found["captions"])
