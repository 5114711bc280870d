"""The example data against the totals of the published tables."""

import re
from collections import Counter

import pytest

from stats_core.data import EXAMPLES

TOTALS = {
    "Horse kicks": (200, 122),
    "Alpha particles": (2608, 10_097),
    "Saxon families": (6115, 38_100),
    "Air conditioning": (12, 1297),
    "Remission times": (21, 359),
    "Newcomb's light times": (66, 1730),
    "Michelson's speed of light": (100, 29_985_240),
    "Old Faithful": (272, 19_284),
    "Impala": (5, 105),
    "Waterbuck": (5, 315),
}


@pytest.mark.parametrize("title", TOTALS)
def test_size_and_sum(title):
    values = EXAMPLES[title].expanded.values
    assert (len(values), values.sum()) == TOTALS[title]


def test_nine_patients_relapsed():
    assert EXAMPLES["Remission times"].column.observations == (9, 12)


def test_first_digits_of_the_constants():
    digits = Counter(f"{abs(value):.15e}"[0] for value in EXAMPLES["Physical constants"].values)
    assert [digits[digit] for digit in "123456789"] == [126, 65, 32, 29, 30, 25, 11, 18, 19]


def test_every_example_is_cited_and_cannot_be_altered():
    for example in EXAMPLES.values():
        assert re.search(r"\d{4}", example.citation)
        assert not example.expanded.values.flags.writeable
