"""Typing a model, moving an outlier and pasting columns, in a browser."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def enter(visitor, label, text, key="Enter"):
    box = visitor.page.get_by_role("textbox", name=label, exact=True)
    box.fill(text)
    box.press(key)
    return visitor.settle()


def test_a_typed_density_is_corrected_and_fitted_to_real_data(visitor):
    visitor.open("likelihood.typed_fit", high="inf", real="true")
    enter(visitor, "Density or mass", "exp(-λ x)").sees("integrates to 0.5, not 1")
    enter(visitor, "Density or mass", "λ exp(-λ x)").sees("From 12 values", "λ = 0.009252")


def test_one_more_impala_herd(visitor):
    visitor.open("likelihood.moments_trials").sees("k = 56.54", "k = 53", "from 27 upwards")
    visitor.choose("Instructive cases", "One more impala herd").sees("k = 76.96", "k = 74")


def test_pasted_points_are_fitted_and_one_is_dragged(visitor):
    visitor.open("likelihood.lines_outlier", real="true", source="Paste numbers")
    enter(visitor, "Numbers", "a.b,w[kg]\n1,2.1\n2,3.9\n3,6.2\n4,7.8\n5,10.1\n6,30\n8,16.1", "Control+Enter")
    visitor.sees("least squares: y = −1.393 + 2.964 x", "absolute: y = 0.1 + 2 x", "w[kg]")
    visitor.page.locator(".vega-bindings input").fill("40")
    expect(visitor.page.get_by_test_id("stMain")).not_to_contain_text("2.964 x")


def test_pasted_columns_give_their_covariance(visitor):
    visitor.open("likelihood.multivariate_ellipses", real="true", source="Paste numbers")
    enter(visitor, "Numbers", "u,v\n1,2.1\n2,3.9\n3,6.2\n4,7.8\n5,10.1\n6,30\n8,16.1", "Control+Enter")
    visitor.sees("means 4.143 and 10.89", "covariance 14.76", "correlation 0.746")
