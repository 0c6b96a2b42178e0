"""report.html in a real browser: on a desk, on a phone, by keyboard and on paper."""

import base64
import os
import re
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from report_page import number
from wardhouse.display import charts
from wardhouse.display.blocks import Charts, Items
from wardhouse.display.charts import Axis, Series
from wardhouse.display.tables import Column, Table
from wardhouse.report.html import Page, render

HOSTILE = '</script><img src=x onerror=alert(1)> "{b}" {{ 1 + 1 }} 血糖 and a very long name'
MISFITS = """
    const outside = (selector, frame) =>
        [...document.querySelectorAll(`${arguments[0]} ${selector}`)].filter(element => {
            const own = element.getBoundingClientRect();
            const room = element.closest(frame).getBoundingClientRect();
            return own.width && (own.left < room.left - 1 || own.right > room.right + 1);
        }).map(element => element.textContent);
    return [outside("td", ".frame"), outside("table", "main"), outside("text", "figure")].flat();
"""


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


def visit(browser, path, width=1280, height=800, section=""):
    screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get("about:blank")
    browser.get(path.as_uri() + f"#{section}" * bool(section))


def find(browser, selector):
    return browser.find_elements("css selector", selector)


def follow(browser, link):
    link.click()
    browser.execute_async_script("setTimeout(arguments[0], 30)")


def bottom_of(browser, element):
    return browser.execute_script("return arguments[0].getBoundingClientRect().bottom", element)


def test_the_answers_fit_the_first_screen_and_a_warning_leads_to_its_section(browser, demo_out):
    for width, height in ((390, 700), (1280, 720)):
        visit(browser, demo_out / "report.html", width, height)
        assert bottom_of(browser, find(browser, ".answers")[0]) < height
    assert bottom_of(browser, find(browser, ".alerts li")[2]) < height
    follow(browser, find(browser, ".alerts a[href='#task-stay_cost']")[0])
    assert [page.get_attribute("id") for page in find(browser, ".page:not([hidden])")] == [
        "task-stay_cost"
    ]
    browser.execute_script("scrollTo(0, 1e6)")
    assert 0 < bottom_of(browser, find(browser, "nav [aria-current]")[0]) < height
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []


def test_a_table_sorts_by_keyboard(browser, demo_out):
    visit(browser, demo_out / "report.html", section="task-stay_cost")
    table = find(browser, "#task-stay_cost table")[0]
    for is_falling in (True, False):
        find(table, "th button")[2].send_keys(Keys.ENTER)
        observed = [number(cell.text) for cell in find(table, "tbody td:nth-child(3)")]
        assert len(observed) > 5 and observed == sorted(observed, reverse=is_falling)


def test_a_chart_gives_whole_labels_on_hover_and_by_keyboard_and_text_stays_text(browser, tmp_path):
    series = [Series(HOSTILE, [1234, 50]), Series("other", [3, 4])]
    blocks = [
        Charts([charts.bars(HOSTILE, HOSTILE, Axis(HOSTILE), [HOSTILE, "second"], series)]),
        Items([(HOSTILE, HOSTILE)]),
        Table(HOSTILE, [Column(HOSTILE, "name")], [{"name": HOSTILE}] * 2),
    ]
    path = tmp_path / "report.html"
    path.write_text(render(HOSTILE, [Page(HOSTILE, HOSTILE, HOSTILE, blocks)], HOSTILE), "utf-8")
    visit(browser, path)
    (chart,) = find(browser, ".chart")

    def readout():
        browser.execute_async_script("setTimeout(arguments[0], 150)")
        return find(browser, ".readout")[0].get_attribute("textContent")

    ActionChains(browser).send_keys(Keys.TAB, Keys.TAB).perform()
    assert browser.switch_to.active_element == chart
    assert readout() == f"{HOSTILE}{HOSTILE}: 1,234other: 3"
    chart.send_keys(Keys.ARROW_DOWN)
    assert readout().startswith("second")
    assert find(browser, "#spoken")[0].get_attribute("textContent").endswith("other: 4")
    ActionChains(browser).move_to_element_with_offset(chart, 100, -40).perform()
    assert readout().startswith(HOSTILE)
    assert not find(browser, "img") and browser.get_log("browser") == []
    assert find(browser, "td")[0].text == HOSTILE


@pytest.mark.slow
@pytest.mark.parametrize("width", [1280, 390])
def test_no_column_or_label_of_any_section_is_out_of_sight(browser, demo_out, report, width):
    visit(browser, demo_out / "report.html", width)
    browser.execute_script("document.getElementById('unfold').click()")
    for section in report.sections:
        if width < 600:
            browser.execute_script("scrollTo(0, 1e6)")
            find(browser, ".menu")[0].click()
        follow(browser, find(browser, f"nav a[href='#{section}']")[0])
        assert browser.execute_script("return document.documentElement.scrollWidth") <= width
        assert browser.execute_script(MISFITS, f"#{section}") == [], section
        assert len(find(browser, f"#{section} .chart svg")) == len(report.charts(section))
    assert browser.get_log("browser") == []


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(8.27, 11.69), (8.5, 11)], ids=["A4", "Letter"])
def test_it_prints_on_few_pages_and_nothing_runs_off_them(browser, demo_out, width, height):
    visit(browser, demo_out / "report.html")
    printed = browser.execute_cdp_cmd(
        "Page.printToPDF", {"paperWidth": width, "paperHeight": height}
    )
    assert 5 < len(re.findall(rb"/Type\s*/Page\b", base64.b64decode(printed["data"]))) <= 16

    # The paper less its margins of 14 mm, with all the detail.
    visit(browser, demo_out / "report.html", round(96 * (width - 28 / 25.4)))
    browser.execute_script("document.getElementById('unfold').click()")
    browser.execute_script("dispatchEvent(new Event('beforeprint'))")
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    try:
        assert browser.execute_script(MISFITS, "main") == []
        assert len(find(browser, ".chart svg")) == len(find(browser, ".chart")) > 15
        assert {e.value_of_css_property("break-after") for e in find(browser, "h2, h3")} == {
            "avoid"
        }
    finally:
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
