"""Screening a file of invoices in a browser, and reading π."""

import numpy as np
import polars as pl
from playwright.sync_api import expect

VOTES = [1372, 751, 524, 484, 370, 310, 319, 256, 214]
"""First digits of the votes cast in 4,600 US areas."""


def upload(visitor, lines):
    page = visitor.open("generators.screen_digits").click("Your own").page
    file = {"name": "figures.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
    page.locator("input[type=file]").set_input_files(file)
    return visitor.settle()


def downloaded(visitor, label):
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name=label).click()
    return pl.read_csv(download.value.path(), infer_schema=False)


def euros(amount):
    return f"{amount:,.2f} €".translate(str.maketrans(",.", ".,"))


def test_invoices_are_accounted_for_and_the_largest_excess_opens_its_rows(visitor):
    honest = 10 ** np.linspace(1, 5, 2000, endpoint=False)
    honest[::50] *= -1
    amounts = [*map(euros, [*honest, *range(4900, 4980), 0, 0, 0]), "", ""]
    upload(visitor, ["Invoice;Amount", *(f"R-{k};{amount}" for k, amount in enumerate(amounts))])
    visitor.sees(
        "2,080 tested", "40 of them negative", "3 zero", "2 missing", "Benford's law can be expected"
    )
    reasons = downloaded(visitor, "Rows set aside")["reason"].to_list()
    assert sorted(reasons) == ["header", *["missing"] * 2, *["zero"] * 3]

    visitor.choose("Digits to test", "first two").sees("90 tests at once: the bar for 49.")
    visitor.choose("Rows behind a bar", "The largest excess")
    behind = [text for text in amounts if text.lstrip("-").replace(".", "").startswith("49")]
    visitor.sees(f"{len(behind)} rows behind the bar for 49.")
    rows = downloaded(visitor, "Download these rows")
    assert rows["Amount"].str.strip_prefix("'").to_list() == behind
    assert rows["read as"][-1] == "4979.0"

    visitor.page.locator('[aria-label^="First two digits: 20; Count"]').click()
    visitor.settle().sees("rows behind the bar for 20")
    expect(visitor.page.get_by_test_id("stMain")).not_to_contain_text("fraud", ignore_case=True)
    visitor.click("Sums").sees("2,080 tested")
    visitor.choose("Rows behind a bar", "20").sees("rows behind the bar for 20")


def test_a_small_gap_in_many_rows_is_detectable_but_close(visitor):
    votes = [digit * 10 ** (2 + k % 4) + k % 97 for digit, count in enumerate(VOTES, 1) for k in range(count)]
    upload(visitor, ["votes", *map(str, votes)])
    visitor.sees("detectable (p = 0.002)", "MAD 0.0059 (close)", "even a small gap gives a small p")


def test_a_narrow_range_gets_a_warning_and_no_verdict(visitor):
    upload(visitor, ["pupils", *map(str, range(101, 4118, 3))]).sees("range is too narrow", "No verdict")


def test_six_nines_are_found_in_pi(visitor):
    visitor.open("generators.pi_search").choose("Instructive cases", "Six 9s")
    visitor.sees("first starts at decimal 762", "99999 98372 97804 99510")
