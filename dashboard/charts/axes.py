"""Settings for axes that several charts share."""

import altair as alt

OWN_Y = alt.Resolve(scale=alt.ScaleResolveMap(y="independent"))
"""Gives each layer its own y scale."""

_DIGIT = "slice('⁰¹²³⁴⁵⁶⁷⁸⁹', {0}, {0} + 1)".format
_POWER = "round(log(datum.value) / LN10)"
_RAISED = f"({_POWER} > 9 ? {_DIGIT(f'floor({_POWER} / 10)')} : '') + {_DIGIT(f'{_POWER} % 10')}"
LOG_LABELS = f"!datum.label ? '' : datum.value < 1e5 ? format(datum.value, ',.6~g') : '10' + {_RAISED}"
"""For a log axis: in full below 100,000, and then as powers of ten."""
