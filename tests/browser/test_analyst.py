"""An analyst's jobs on their own files."""

import io
import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy import optimize, stats

from stats_core.data import EXAMPLES


@pytest.fixture(scope="module")
def lives():
    """Seventy units, most still running, and SciPy's Weibull fit to them."""
    rng = np.random.default_rng(0)
    life, watched = 20_000 * rng.weibull(1.1, 70), rng.uniform(500, 11_000, 70)
    hours, running = np.minimum(life, watched).round(), life > watched

    def deviance(logs):
        law = stats.weibull_min(np.exp(logs[0]), scale=np.exp(logs[1]))
        return -2 * np.where(running, law.logsf(hours), law.logpdf(hours)).sum()

    best = optimize.minimize(deviance, [0, 10], method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-12})
    return hours, running, stats.weibull_min(np.exp(best.x[0]), scale=np.exp(best.x[1])), best.fun + 4


def upload(visitor, name, data):
    visitor.page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )
    return visitor.settle()


def enter(visitor, role, label, text, finish="Enter"):
    box = visitor.page.get_by_role(role, name=label)
    box.fill(text)
    box.press(finish)
    return visitor.settle()


def part(visitor, name):
    visitor.page.get_by_role("radio", name=name, exact=True).click()
    if (run := visitor.settle().page.get_by_role("button", name=re.compile(r"Run \("))).count():
        run.click()
    return visitor.settle()


def test_failure_times_from_a_workbook_to_a_report(visitor, lives):
    hours, running, law, aic = lives
    name, workbook = "<b>hours</b> ![x](http://127.0.0.1:9/x)", io.BytesIO()
    pl.DataFrame({name: hours, "state": np.where(running, "running", "failed")}).write_excel(workbook)
    upload(visitor.open("likelihood.fit").choose("Data", "Upload a file"), "fans.xlsx", workbook.getvalue())
    visitor.choose("Censoring column", "state").choose("still running", "running").choose("Family", "Weibull")
    visitor.sees(
        f"{(~running).sum()} failures, {running.sum()} censored", f"{law.args[0]:.4g}", f"AIC {aic:.2f}"
    )

    enter(part(visitor, "Predict"), "spinbutton", "Share at or below", "8000")
    visitor.sees(f"{law.ppf(0.1):,.0f}", f"{100 * law.cdf(8000):.3g}%")
    part(visitor, "Compare").sees("too close to separate", f"{aic:.2f}")
    part(visitor, "Bootstrap").sees("The BCa interval for the shape")
    part(visitor, "Check").sees("Anderson-Darling", "censored as yours are")
    with part(visitor, "Report").page.expect_download() as download:
        visitor.page.get_by_role("button", name="Download the report").click()
    report = Path(download.value.path()).read_text(encoding="utf-8")
    for text in ("fans.xlsx", f"AIC {aic:.2f}", "Seed 1, generator PCG64", "read_table(", "&lt;b&gt;hours"):
        assert text in report
    assert report.count("<img") == 5 and "<b>" not in report and not re.search(r'(src|href)="http', report)

    part(visitor, "Fit").click("Can I trust this interval?")
    visitor.sees("At n = 70 with this censoring", "Profile, scale")


def test_awkward_data_get_plain_answers(visitor):
    page = visitor.open("likelihood.fit", family="Gamma").choose("Data", "Paste numbers")
    large = "2100000 7400000 13000000 26000000 39000000 55000000 98000000 170000000"
    enter(page, "textbox", "Numbers", large, "Control+Enter").sees("0.8495", "1.656e−8")
    enter(page, "textbox", "Numbers", large + " 0", "Control+Enter").sees("must be above 0", "row 9")
    waits = " ".join(f"{wait:g}" for wait in EXAMPLES["Old Faithful"].values)
    part(enter(page, "textbox", "Numbers", waits, "Control+Enter"), "Compare").sees("None of these fits")
