"""Asymptotics in a browser: breaking the theory, and a study of coverage with its exports."""

import re
import runpy

import polars as pl
import pytest
from playwright.sync_api import expect
from polars.testing import assert_frame_equal

CASES = "Instructive cases"


def numbers_in(visitor, pattern):
    text = visitor.page.get_by_test_id("stMain").inner_text().replace("−", "-")
    return [float(number) for number in re.search(pattern, text).groups()]


def downloaded(visitor, label, folder):
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name=label).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_errors_shrink_at_two_rates_and_an_endpoint_never_recovers_from_an_outlier(visitor):
    visitor.open("asymptotics.error_rate").choose(CASES, "A normal mean").sees("for the mean", "1/√n")
    assert numbers_in(visitor, r"slope (\S+)") == pytest.approx([-0.5], abs=0.06)
    expect(visitor.page.get_by_test_id("stVegaLiteChart")).to_contain_text("Root mean squared error")

    visitor.choose(CASES, "Uniform endpoints").sees("for the upper end", "or 1/n", "the support moves with")
    assert numbers_in(visitor, r"slope (\S+) .* and (\S+) ±") == pytest.approx([-1, -1], abs=0.1)

    visitor.click("Midrange").sees("Laplace law of scale ½", "exactly 0.485", "[max − ½, min + ½]", "slip")

    visitor.click("Robustness").choose(CASES, "An endpoint never recovers").sees("Among 1,000 values")
    maximum, mean = numbers_in(visitor, r"maximum by (\S+) .* mean by (\S+)")
    assert maximum > 2 and mean < 0.01


def test_wald_coverage_falls_in_one_step_and_the_script_gives_the_exported_table(visitor, tmp_path):
    visitor.open("asymptotics.exact_against_n").choose(CASES, "A rare event")
    visitor.sees("Wald coverage falls from 0.945 (n = 591) to 0.792 (n = 592)")
    visitor.page.reload()
    visitor.settle().sees("0.945 (n = 591)")
    before, first, after, second = numbers_in(visitor, r"gives (\S+) ± (\S+) and (\S+) ± ([\d.]+)\.")
    assert abs(before - 0.94495) < 5 * first and abs(after - 0.79216) < 5 * second

    table = pl.read_csv(downloaded(visitor.click("The numbers"), "rows as CSV", tmp_path))
    assert table.filter(method="wald")["exact"].to_list() == pytest.approx([0.9449482207, 0.7921552544])
    assert table.columns == ["n", "method", "exact", "simulated", "mcse"] and table.height == 6
    script = downloaded(visitor.click("The Python"), "Download the script", tmp_path)
    assert_frame_equal(runpy.run_path(script)["result"].exact_and_simulated, table)
