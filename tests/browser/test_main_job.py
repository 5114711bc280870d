"""Fit real data, then see whether the interval can be trusted. CI also runs this on the installed command."""

from playwright.sync_api import expect

HOURS = [3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487]


def test_an_upload_is_fitted_and_one_click_gives_its_coverage(visitor):
    page = visitor.open("likelihood.fit").choose("Data", "Upload a file").page
    text = "hours\n" + "\n".join(map(str, HOURS))
    page.locator("input[type=file]").set_input_files(
        {"name": "air.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    visitor.sees("fitted to 12 values")
    visitor.choose("Family", "Gamma").sees(
        "0.7065", "0.246", "0.3343 to 1.317", "0.006537", "0.001967 to 0.01469"
    )
    assert "487" not in page.url

    visitor.click("Can I trust this interval?").sees(
        "At n = 12, the Wald interval for the shape covers", "Profile, rate"
    )
    expect(page.get_by_role("spinbutton", name="Shape")).to_have_value("0.706493")
    finding = page.get_by_text("At n = 12").inner_text()
    page.goto(page.url)
    visitor.sees(finding)


def test_a_click_on_an_interval_shows_its_sample(visitor):
    page = visitor.open("asymptotics.coverage").page
    chart = page.get_by_test_id("stVegaLiteChart").first
    points = chart.locator("[aria-label^='The values in the shaded sample']")
    expect(points).to_have_count(8)
    before = points.first.get_attribute("aria-label")
    box = chart.locator("[aria-label^='Sample (click an interval): 77;']").last.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(points.first).not_to_have_attribute("aria-label", before)


def test_the_theme_is_served(visitor):
    page = visitor.open("likelihood.fit").page
    expect(page.get_by_role("button", name="Can I trust")).to_have_css(
        "background-color", "rgb(31, 111, 184)"
    )
