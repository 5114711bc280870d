"""What the coverage study says of an interval."""

import pytest

from dashboard.labs.asymptotics._coverage import Record, judged
from stats_core import Simulated


@pytest.mark.parametrize(
    ("hits", "used", "failed", "exact", "level", "words"),
    [
        (200, 200, 0, None, 0.99, "**100%**, within chance of"),  # 0.99²⁰⁰ is 13%.
        (1875, 2000, 0, None, 0.95, "perhaps short of"),
        (1800, 2000, 0, None, 0.95, ", short of"),
        (1875, 2000, 0, 0.95, 0.95, "exactly 95.00%, which is"),
        (25, 25, 175, None, 0.95, "of the 25 times that it exists"),
    ],
)
def test_a_verdict_claims_no_more_than_is_known(hits, used, failed, exact, level, words):
    assert words in judged(Record({"coverage": Simulated.share(hits, used)}, used, failed, exact), level)
