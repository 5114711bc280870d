"""Small published data sets, each with a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from types import MappingProxyType

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import Bools, Floats, Ints
from stats_core.data import series
from stats_core.data.column import Column


@dataclass(frozen=True, eq=False)
class Example:
    title: str
    label: str
    """What one value measures."""
    citation: str
    lesson: str
    family: str
    """The name of the family to try first."""
    values: Floats
    counts: Ints | None = None
    """How often each value occurred, in a frequency table."""
    censored: Bools | None = None
    """True where the value is only a lower bound."""
    known: Mapping[str, float] = field(default_factory=dict)
    """Parameters of `family` that the design fixed."""
    names: tuple[str, ...] = ()
    """What each value belongs to, where the source says."""

    def __post_init__(self) -> None:
        for shared in (self.values, self.counts, self.censored):
            if shared is not None:
                shared.flags.writeable = False

    @cached_property
    def expanded(self) -> "Example":
        """The same data with one value for each observation."""
        if self.counts is None:
            return self
        return replace(self, values=np.repeat(self.values, self.counts), counts=None)

    @cached_property
    def column(self) -> Column:
        """The data as if read from a file in which every row is used."""
        text = pl.Series(self.label, self.values).cast(pl.String).str.strip_suffix(".0")
        cells = pl.DataFrame([pl.Series("Name", self.names), text] if self.names else [text])
        rows = np.arange(1, len(text) + 1)
        return Column(self.label, self.values, rows, cells, censored=self.censored, counts=self.counts)


def _floats(values: ArrayLike) -> Floats:
    return np.array(values.split() if isinstance(values, str) else values, dtype=np.float64)


_CODATA = pl.read_csv(Path(__file__).with_name("codata_2022.csv").read_bytes())
_STIGLER = "S. M. Stigler (1977), Annals of Statistics 5, 1055-1098"
_HERDS = "R. J. Carroll and F. Lombard (1985), Journal of the American Statistical Association 80, 423-426"

_ALL = (
    Example(
        "Horse kicks",
        "Deaths per corps and year",
        "L. von Bortkiewicz (1898), Das Gesetz der kleinen Zahlen, Teubner",
        "Rare, independent accidents follow a Poisson law.",
        "Poisson",
        _floats(range(5)),
        counts=np.array([109, 65, 22, 3, 1]),
    ),
    Example(
        "Alpha particles",
        "Particles per interval",
        "E. Rutherford and H. Geiger (1910), Philosophical Magazine 20, 698-704",
        "Poisson counts whose thin tail must be pooled for a chi-square test.",
        "Poisson",
        _floats(range(15)),
        counts=np.array([57, 203, 383, 525, 532, 408, 273, 139, 45, 27, 10, 4, 0, 1, 1]),
    ),
    Example(
        "Saxon families",
        "Boys among 12 children",
        "A. Geissler (1889), Zeitschrift des Königlich Sächsischen Statistischen Bureaus 35, 1-24",
        "Families vary more than one binomial law allows.",
        "Binomial",
        _floats(range(13)),
        counts=np.array([3, 24, 104, 286, 670, 1033, 1343, 1112, 829, 478, 181, 45, 7]),
        known={"trials": 12},
    ),
    Example(
        "Air conditioning",
        "Hours between failures",
        "F. Proschan (1963), Technometrics 5, 375-383",
        "Twelve values cannot tell an exponential law from a gamma.",
        "Exponential",
        _floats([3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487]),
    ),
    Example(
        "Remission times",
        "Weeks in remission",
        "E. J. Freireich et al. (1963), Blood 21, 699-716; E. A. Gehan (1965), Biometrika 52, 203-233",
        "Twelve of these 21 patients on 6-MP had not relapsed when last seen, and they still count.",
        "Weibull",
        _floats([6, 6, 6, 7, 10, 13, 16, 22, 23, 6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35]),
        censored=np.repeat([False, True], [9, 12]),
    ),
    Example(
        "Newcomb's light times",
        "Passage time (ns above 24,800)",
        f"S. Newcomb's series of 1882, in {_STIGLER}, Table 5",
        "Two outliers drag a normal fit, and barely move Student's t.",
        "Normal",
        _floats(series.NEWCOMB),
    ),
    Example(
        "Michelson's speed of light",
        "Speed of light (km/s)",
        f"A. A. Michelson (1882), Astronomical Papers 1, 135-138; {_STIGLER}, Table 6",
        "A normal law fits well, yet its interval misses the true speed: no fit can reveal a bias.",
        "Normal",
        _floats(series.MICHELSON),
    ),
    Example(
        "Old Faithful",
        "Minutes between eruptions",
        "W. Härdle (1991), Smoothing Techniques with Implementation in S, Springer",
        "The waits have two humps, so no family with one hump fits.",
        "Normal",
        _floats(series.OLD_FAITHFUL),
    ),
    Example(
        "Impala",
        "Impala herds counted",
        _HERDS,
        "Five counts say little about a binomial's number of trials.",
        "Poisson",
        _floats([15, 20, 21, 23, 26]),
    ),
    Example(
        "Waterbuck",
        "Waterbuck counted",
        _HERDS,
        "With the variance close to the mean, an estimate of the number of trials is unstable.",
        "Poisson",
        _floats([53, 57, 66, 67, 72]),
    ),
    Example(
        "Physical constants",
        "Value of the constant",
        "CODATA 2022 recommended values, NIST",
        "First digits roughly follow Benford's law. Many constants repeat in other units, so tests only "
        "illustrate.",
        "Cauchy",
        _floats(_CODATA["value"].to_numpy()),
        names=tuple(_CODATA["constant"]),
    ),
)

EXAMPLES: Mapping[str, Example] = MappingProxyType({example.title: example for example in _ALL})
