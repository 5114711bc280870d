"""One meaning per colour. All are colour-blind safe and legible on both themes."""

TRUTH = "#0A9F76"
"""The exact answer: a true value, a law, a nominal level."""
ESTIMATE = "#2F86D0"
"""What was simulated or estimated."""
MISS = "#E0601A"
"""A miss, a rejection, a failure, or the tempting wrong answer."""
DATA = "#8792A0"
"""Observed data, and guides."""
RIVALS = (ESTIMATE, "#D99A00", "#B266C9", "#5BB8D9", "#D96A96", DATA, "#9C7A3C")
"""Methods, estimators or generators that are compared, in order."""
_BOOTSTRAPS = ("Bootstrap percentile", "Bootstrap BCa", "Parametric BCa")
INTERVAL_COLOURS = dict(
    zip(("Profile", "Wald", "Score", "Exact", "Jeffreys", *_BOOTSTRAPS), (*RIVALS, "#8A9A1F"), strict=True)
)
"""Each interval, and the test behind it, has one colour in every lab."""

HEIGHT = 400
"""Pixels of chart that fit under a lab's finding at 1366 x 768."""
