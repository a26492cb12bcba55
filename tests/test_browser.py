"""The report in headless Chromium: make test-browser."""

import io
import os
import shutil

import pypdf
import pytest
import yaml
from playwright.sync_api import expect, sync_playwright
from support import SMALL, TITLE, Project

pytestmark = pytest.mark.browser
HOLDEM = {"name": "short", "game": "holdem", "deck": "short", "opponents": [1, 3], "trials": 20_000}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    more = [{"name": f"more-{n}", "game": "patterns", "cards": 13, "trials": 1000} for n in range(24)]
    scenarios = [HOLDEM | {"figure": {"title": TITLE}}, *yaml.safe_load(SMALL)["scenarios"], *more]
    project = Project(tmp_path_factory.mktemp("browser")).configure(scenarios)
    project.run()
    return project.results / "report.html"


@pytest.fixture
def page(report):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium")
        )
        page, trouble = browser.new_page(), []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        page.on("request", lambda request: request.url == report.as_uri() or trouble.append(request.url))
        page.goto(report.as_uri())
        yield page
        assert trouble == []


def test_images_load_and_links_lead_somewhere(page, report):
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0 && image.alt)")
    links = page.evaluate("[...document.links].map(link => decodeURIComponent(link.getAttribute('href')))")
    assert len(links) > 100
    for link in set(links):
        assert page.locator(link).count() == 1 if link.startswith("#") else (report.parent / link).is_file()
    expect(page.get_by_text(TITLE, exact=True)).to_be_visible()


def test_the_selector_changes_the_heatmaps(page):
    captions = page.locator("table.heat caption b:visible")
    expect(captions).to_contain_text(["against 1 opponent"] * 3)
    page.get_by_label("Opponents").select_option("3")
    expect(captions).to_contain_text(["against 3 opponents"] * 3)
    expect(captions).to_have_count(3)


def test_a_cell_tells_its_interval_and_exact_value_on_hover_and_on_focus(page):
    figure = page.locator("figure:has(table.heat)").first
    figure.locator("td").nth(1).hover()
    expect(figure.locator("output")).to_contain_text("AKo: win")
    figure.locator("td").first.focus()
    expect(figure.locator("output")).to_contain_text("exact 72.190%")
    page.keyboard.press("ArrowDown")
    expect(figure.locator("output")).to_contain_text("AKs: win")


def test_the_ranking_sorts(page):
    ranking = page.get_by_label("The ranking").first
    for descending in (True, False):
        ranking.get_by_role("button", name="Unit-bet EV").click()
        gains = [float(text.replace("−", "-")) for text in ranking.locator("td:last-child").all_inner_texts()]
        assert len(gains) == 81
        assert gains == sorted(gains, reverse=descending)


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(
        "[...document.querySelectorAll('.heat td')].every(td => td.scrollWidth <= td.clientWidth)"
    )


def test_thirty_scenarios_stay_short_on_screen_and_print_whole(page):
    assert page.locator(".findings li").count() <= 12
    expect(page.locator("#scenario-more-23 table")).to_be_hidden()
    text = "".join(sheet.extract_text() for sheet in pypdf.PdfReader(io.BytesIO(page.pdf(format="A4"))).pages)
    assert "more-23, chances" in text
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})
    assert page.evaluate("document.documentElement.scrollWidth") <= 700
