"""Families of distributions: a short formula sheet for each."""

from stats_core.families.beta import Beta
from stats_core.families.binomial import Binomial
from stats_core.families.cauchy import Cauchy
from stats_core.families.discrete import Discrete
from stats_core.families.exponential import Exponential
from stats_core.families.family import Family
from stats_core.families.gamma import Gamma
from stats_core.families.geometric import Geometric
from stats_core.families.gumbel import Gumbel
from stats_core.families.laplace import Laplace
from stats_core.families.logistic import Logistic
from stats_core.families.lognormal import Lognormal
from stats_core.families.negative_binomial import NegativeBinomial
from stats_core.families.normal import Normal
from stats_core.families.parameters import Parameter
from stats_core.families.pareto import Pareto
from stats_core.families.pictures import law_curve, law_histogram, law_range
from stats_core.families.poisson import Poisson
from stats_core.families.sample import Sample
from stats_core.families.student_t import StudentT
from stats_core.families.typed import Typed, parameter_names, typed_family, typed_law
from stats_core.families.uniform import Uniform
from stats_core.families.weibull import Weibull

FAMILIES: tuple[type[Family], ...] = (
    Normal,
    Lognormal,
    Exponential,
    Gamma,
    Weibull,
    Beta,
    Cauchy,
    Laplace,
    Logistic,
    Gumbel,
    StudentT,
    Pareto,
    Uniform,
    Poisson,
    Binomial,
    Geometric,
    NegativeBinomial,
)

__all__ = [
    "FAMILIES",
    "Beta",
    "Binomial",
    "Cauchy",
    "Discrete",
    "Exponential",
    "Family",
    "Gamma",
    "Geometric",
    "Gumbel",
    "Laplace",
    "Logistic",
    "Lognormal",
    "NegativeBinomial",
    "Normal",
    "Parameter",
    "Pareto",
    "Poisson",
    "Sample",
    "StudentT",
    "Typed",
    "Uniform",
    "Weibull",
    "law_curve",
    "law_histogram",
    "law_range",
    "parameter_names",
    "typed_family",
    "typed_law",
]
