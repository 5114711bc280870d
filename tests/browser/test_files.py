"""Uploading in a browser: the preview and its overrides, privacy, and names that stay text."""

from playwright.sync_api import expect

LAB = "generators.screen_digits"
OWN = {"figures": "Your own", "data": "Upload a file"}
INVOICES = "Rechnungen 2024;\r\n\r\nKunde;Betrag\r\nMüller;1.480,25 €\r\nAcme;(312,40 €)\r\nBirch;\r\n"
INVOICES += "Cole;86,10 €\r\nSumme;1.253,95 €\r\n"


def upload(visitor, name, data):
    visitor.open(LAB, **OWN)
    visitor.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})
    visitor.sees("Remove")
    return visitor.settle()


def test_a_european_file_is_accounted_for_and_can_be_overridden(visitor):
    upload(visitor, "invoices.csv", INVOICES.encode("cp1252")).click("3 used, 3 set aside")
    review = visitor.page.get_by_role("dialog")
    expect(review).to_contain_text("Semicolons separate the columns. Row 3 is the header.")
    expect(review).to_contain_text("the comma marks decimals")
    review.get_by_role("tab", name="Rows set aside").click()
    expect(review).to_contain_text("8 rows in all: 3 used")
    with visitor.page.expect_download() as download:
        review.get_by_role("button", name="Download them all").click()
    assert '8,total or summary,"Summe | 1.253,95 €"' in download.value.path().read_text("utf-8")
    visitor.choose("Totals rows", "Use as data").sees("4 used, 2 set aside")
    review.get_by_role("button", name="Close").first.click()
    visitor.settle().choose("Digits to test", "first two")
    expect(review).to_have_count(0)


def test_a_link_carries_no_data(visitor, browser):
    upload(visitor, "secret.csv", b"salary,bonus\n31415,161\n27182,577\n").choose("Column", "bonus")
    links = [visitor.page.url]
    visitor.choose("Data", "Paste numbers").page.get_by_role("textbox", name="Numbers").fill("14142 17320")
    visitor.page.keyboard.press("Control+Enter")
    visitor.sees("2 used")
    links.append(visitor.page.url)
    assert not any(word in "".join(links) for word in ("secret", "salary", "bonus", "14142"))
    with browser.new_context() as context:
        other = type(visitor)(context.new_page(), visitor.server)
        for link, prompt in zip(links, ("Upload a CSV", "Paste or type"), strict=True):
            other.page.goto(link)
            other.sees(prompt)


def test_hostile_names_make_no_image_link_or_formula(visitor):
    name = f"![x]({visitor.server}/a.png) $b$"
    upload(visitor, "![y](b.png) **c**.csv", f"id;{name}\n1;1,375\n2;2,250\n".encode())
    visitor.sees("![y](b.png) **c**.csv", "![x](http")
    visitor.click("2 used")
    expect(visitor.page.get_by_role("dialog")).to_contain_text("![x](http")
    expect(visitor.page.locator("img[src$='.png'], a[href*='a.png'], .katex")).to_have_count(0)
