"""The course in a browser: the home page, a worked example, practice and homework."""

import io
import re
import zipfile

import polars as pl
from playwright.sync_api import expect

from dashboard.shell.catalog import PAGES, find_lab

PHRASE = "seven damp kettles sing"


def go(visitor, path):
    visitor.page.goto(visitor.server + path)
    visitor.page.wait_for_selector("h1, h2")
    return visitor.settle().page


def heading(page, text):
    expect(page.get_by_role("heading", name=text)).to_be_visible()


def test_the_home_page_lays_out_both_courses_and_its_links_open_labs(visitor):
    page = go(visitor, "/")
    for way in ("Learn simulation", "Learn estimation", "Analyse my data"):
        expect(page.get_by_role("link", name=way)).to_be_in_viewport()
    visitor.sees("Simulation course", "Estimation course", *(each.labs[0].question for each in PAGES))

    page.get_by_role("searchbox").fill("RANDU")
    triples, after = find_lab("generators.triples")[1], find_lab("generators.spectral")[1]
    link = page.get_by_role("link", name=triples.question)
    address = link.evaluate("link => link.href")
    link.click()
    heading(page, triples.question)
    visitor.settle().click(f"Next: {after.question}")
    heading(page, after.question)

    # A link beats the part that this visitor last had open.
    page.get_by_role("link", name="Chancelab").click()
    page.get_by_role("link", name=find_lab("generators.pairs")[1].question).click()
    heading(page, find_lab("generators.pairs")[1].question)
    page.get_by_role("link", name="Chancelab").click()
    page.get_by_role("link", name="Analyse my data").click()
    visitor.sees("Upload a CSV")

    page.goto(address)
    heading(page, triples.question)


def test_a_saved_link_restores_the_settings_the_seed_and_the_result(visitor):
    page = visitor.open("games.tennis").page
    page.get_by_role("slider").first.press("ArrowRight")
    visitor.settle().click("New sample")
    sentence, address = page.get_by_text("the server wins").first.inner_text(), page.url
    go(visitor, "/")
    page.goto(address)
    visitor.sees(sentence)


def test_coin_tosses_are_worked_one_step_at_a_time(visitor):
    page = go(visitor, "/")
    page.get_by_role("searchbox").fill("coin tosses")
    page.get_by_role("link", name="Coin tosses").click()
    visitor.settle().sees("1. Likelihood.")
    for step in ("Log-likelihood", "Score", "MLE", "Second derivative", "Observed information"):
        expect(page.get_by_test_id("stMain")).not_to_contain_text(f". {step}.")
        visitor.click(f"Next step: {step}").sees(f". {step}.")
    visitor.sees("J(0.9) = 111.1")
    visitor.click("Show every step").sees(r"(0.714,\ 1.086)", r"(0.628,\ 0.994)", "Wald reaches above 1")
    visitor.choose("Start from", "16 heads in 20").sees("J(0.8) = 125", r"(0.625,\ 0.975)")
    for label, value in (("Tosses", "100"), ("Heads", "67")):
        page.get_by_role("spinbutton", name=label).fill(value)
        page.keyboard.press("Enter")
        visitor.settle()
    page.reload()
    visitor.sees("J(0.67) = 452.3", r"(0.578,\ 0.762)")
    visitor.settle().click("Open these numbers in the lab").sees("452.3")


def test_counts_are_worked_for_the_horse_kicks_and_for_ten_zeros(visitor):
    page = go(visitor, "/practice")
    visitor.choose("Topic", "Counts").click("Show every step")
    visitor.sees("122/200 = 0.61", "327.9", r"(0.502,\ 0.718)", "0.5434", "The two differ because")
    page.get_by_role("textbox", name="Counts").fill("0 " * 10)
    page.keyboard.press("Control+Enter")
    visitor.settle().sees("on the boundary", "Why Wald fails", r"(0,\ 0.369)")
    assert "nan" not in page.inner_text("body").lower().split()
    expect(page.locator(".katex-error")).to_have_count(0)


def test_a_slip_is_named_a_rounded_answer_accepted_and_the_solution_kept_back(visitor):
    page = go(visitor, "/practice?view=Practice")
    visitor.click("New exercise")
    statement = page.get_by_text("A coin lands heads").text_content()
    n, x = (int(re.search(rf"{name} = (\d+)", statement)[1]) for name in "nx")
    information = n**3 / (x * (n - x))
    box = page.get_by_role("textbox", name="The standard error")
    box.fill(f"{1 / information:.3g}")
    visitor.click("Check").sees("That is 1/J, the variance")
    box.fill(f"{information**-0.5:.3f}".replace(".", ","))
    box.press("Enter")
    visitor.sees("Right.")
    expect(page.get_by_test_id("stMain")).not_to_contain_text("Log-likelihood")
    visitor.click("Show the solution").sees("Log-likelihood")
    visitor.click("New exercise")
    expect(page.get_by_test_id("stMain")).not_to_contain_text("Log-likelihood")
    expect(box).to_be_empty()


def test_a_link_to_a_lab_carries_what_its_controls_can_take(visitor):
    page = visitor.open("asymptotics.central_limit", n=7).page
    for n, taken in (("50", True), ("5000", False)):
        page.get_by_role("link", name="Practice").click()
        visitor.settle().choose("Topic", "The central limit theorem")
        page.get_by_role("spinbutton", name="Sample size n").fill(n)
        page.keyboard.press("Enter")
        visitor.settle().click("Open this in the lab")
        expect(page.get_by_test_id("stVegaLiteChart").first).to_be_visible()
        assert (f".n={n}" in page.url) == taken
        visitor.sees("50 " if taken else "outside its control's range")


def test_an_81st_student_leaves_the_other_80_unchanged(visitor):
    def export(students):
        page = go(visitor, "/practice?view=Homework")
        page.get_by_role("textbox", name="Student codes").fill("\n".join(f"{i:04}" for i in range(students)))
        page.get_by_role("textbox", name="Secret phrase").fill(PHRASE)
        visitor.click("Make the homework").sees(f"{students} students")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the zip").click()
        assert page.url == f"{visitor.server}/practice?view=Homework"
        with zipfile.ZipFile(download.value.path()) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    before, after = export(80), export(81)
    own = {name: content for name, content in before.items() if name.startswith("students/")}
    assert own.items() < after.items()
    assert len({content for name, content in own.items() if name.endswith(".csv")}) == 80
    answers = pl.read_excel(io.BytesIO(before["answers.xlsx"]))
    assert answers["code"].n_unique() == 80 and answers["code"][0] == "0000"

    visitor.page.set_content(own["students/0007/sheet.html"].decode())
    expect(visitor.page.locator("math").first).to_be_visible()
    text = visitor.page.inner_text("body")
    assert not any(f"{answer:.3f}" in text for answer in answers.filter(code="0007")["answer"])
