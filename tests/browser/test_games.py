"""Games in a browser: tennis played beside its exact answer, a typed chain, and a refused tree."""

import re

from playwright.sync_api import expect


def simulated_wins(visitor):
    sentence = visitor.page.get_by_text("the server wins").first.inner_text()
    return tuple(map(float, re.search(r"([\d.]+) ± ([\d.]+)", sentence).groups()))


def test_tennis_at_six_in_ten_is_played_beside_the_exact_chance_with_any_generator(visitor):
    page = visitor.open("games.dice").click("Tennis").page
    visitor.sees("Winning 60% of the points", "The exact chance is 0.7357")
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(2)
    share, error = simulated_wins(visitor)
    assert abs(share - 0.7357) < 4.9 * error < 0.02  # One false alarm in a million.

    page.get_by_test_id("stExpandSidebarButton").click()
    visitor.choose("Generator", "RANDU").sees("Seed (RANDU)", "The exact chance is 0.7357")
    assert simulated_wins(visitor) != (share, error)

    page.get_by_role("slider").first.press("ArrowRight")
    visitor.sees("Winning 61% of the points", "The exact chance is 0.7562")


def test_a_game_is_stepped_through_to_its_end(visitor):
    page = visitor.open("games.tennis", step=0).page
    visitor.sees("This game: 0–0.")
    page.get_by_test_id("stNumberInputStepUp").first.click()
    visitor.sees(re.compile(r"This game: 0–0 → (15–0|0–15)\."))
    visitor.open("games.tennis", step=100).sees(re.compile(r"→ [AB] wins\."))


def test_a_typed_chain_is_solved_and_survives_a_reload(visitor):
    page = visitor.open("games.chain", start=1).page
    matrix = page.get_by_role("textbox", name="Transition matrix")
    matrix.fill("waiting: 7/8 1/8\nserved: 0 1")
    matrix.press("Control+Enter")
    visitor.sees("From waiting", "against an exact 8.")
    page.reload()
    visitor.sees("From waiting", "against an exact 8.")


def test_a_tree_that_allows_arbitrage_is_refused_with_the_steps_that_work(visitor):
    visitor.open("games.tree").choose("Instructive cases", "Too few steps").sees("Use at least 17 steps")
