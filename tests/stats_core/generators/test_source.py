"""Seeds as sources, and sources split for later use."""

import pickle

import numpy as np
import pytest

from stats_core import StatsError
from stats_core.generators import PRESETS, as_source, split


class Counter:
    """A source with nothing but `random`."""

    def __init__(self):
        self.drawn = 0

    def random(self, size):
        start, self.drawn = self.drawn, self.drawn + np.prod(size)
        return np.arange(start, self.drawn).reshape(size) / 1000


def test_a_seed_means_pcg64_and_a_source_means_itself():
    assert np.array_equal(as_source(7).random(5), np.random.Generator(np.random.PCG64(7)).random(5))
    assert as_source(counter := Counter()) is counter
    assert not np.array_equal(as_source(None).random(5), as_source(None).random(5))


@pytest.mark.parametrize("seed", [-1, 0.5, "1"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(StatsError, match="seed"):
        as_source(seed)


@pytest.mark.parametrize("make", [lambda: as_source(1), lambda: PRESETS["MMIX"].stream(1), Counter])
def test_parts_do_not_overlap_or_depend_on_where_and_when_they_are_read(make):
    source, again = make(), make()
    first, second = (pickle.loads(pickle.dumps(split(source, 6))) for _ in range(2))
    later = second.random((2, 3)).ravel()
    earlier = np.concatenate([first.random(2), first.random(4)])
    assert np.array_equal(earlier, split(again, 6).random(6))
    assert np.array_equal(later, split(again, 6).random(6))
    assert len({*earlier, *later, *source.random(6)}) == 18


@pytest.mark.parametrize("source", [PRESETS["MMIX"].stream(1), Counter()])
def test_a_part_refuses_to_run_into_the_next(source):
    part = split(source, 5)
    part.random(3)
    with pytest.raises(StatsError, match="Split off more"):
        part.random(3)
