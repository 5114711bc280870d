"""Estimation beyond one family's MLE: Bayes, unknown trials, lines and the multivariate normal."""

from stats_core.estimation.bayes import (
    BELIEFS,
    CONJUGATES,
    Conjugate,
    Credible,
    Posterior,
    confidence_for,
    posterior,
)
from stats_core.estimation.bayes_study import COVERED, Credibility, credibility
from stats_core.estimation.lines import LINES, METHODS, MOVED_LINES, both_lines, fit_lines, moved_lines
from stats_core.estimation.lines_study import simulate_lines, slope_variances
from stats_core.estimation.multivariate import (
    MultivariateFit,
    MultivariateNormal,
    chained_normal,
    fit_multivariate,
    shortcut_variances,
)
from stats_core.estimation.spread import ESTIMATE_BARS, RATIOS, estimate_histograms, mse_ratios
from stats_core.estimation.trials import (
    SENSITIVITY,
    TRIALS_CURVE,
    Trials,
    trials_sensitivity,
    unknown_trials,
    with_largest_moved,
)
from stats_core.estimation.trials_study import ESTIMATES, TrialsStudy, chance_of_no_estimate, study_trials

__all__ = [
    "BELIEFS",
    "CONJUGATES",
    "COVERED",
    "ESTIMATES",
    "ESTIMATE_BARS",
    "LINES",
    "METHODS",
    "MOVED_LINES",
    "RATIOS",
    "SENSITIVITY",
    "TRIALS_CURVE",
    "Conjugate",
    "Credibility",
    "Credible",
    "MultivariateFit",
    "MultivariateNormal",
    "Posterior",
    "Trials",
    "TrialsStudy",
    "both_lines",
    "chained_normal",
    "chance_of_no_estimate",
    "confidence_for",
    "credibility",
    "estimate_histograms",
    "fit_lines",
    "fit_multivariate",
    "moved_lines",
    "mse_ratios",
    "posterior",
    "shortcut_variances",
    "simulate_lines",
    "slope_variances",
    "study_trials",
    "trials_sensitivity",
    "unknown_trials",
    "with_largest_moved",
]
