"""The constants of the goals filter."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """Chosen with `python -m benchmarks.forecasts.tuning`. Spreads are standard deviations.

    `low_draws` is near the value that makes the scores themselves likeliest.
    """

    first_spread: float = 0.5  # of ratings in a league, when nobody has played
    tilt_spread: float = 0.3
    pool_tilt_spread: float = 0.7
    drift: float = 0.21  # of a rating in a year, were none of it to fade
    lasting_share: float = 0.15  # of the drift's variance. The rest is form.
    form_years: float = 2.0  # in which form falls to 1/e of itself
    tilt_drift: float = 0.6  # as a share of the rating's
    tilt_years: float = 4.5
    summer_drift: float = 0.06  # what a close season adds
    newcomer_gap: float = 0.9  # how far below the mean a new team starts, in the league's spreads
    promoted_spread: float = 0.45  # in the same unit, for one that is new as a season opens
    promoted_tilt_spread: float = 0.12
    network_fading: float = 0.5  # how fast the network forgets, as a share of the filter's pace
    level_drift: float = 0.03  # of the logarithm of goals, and of the home advantage
    dispersion: float = 0.05  # a score's variance is mean × (1 + dispersion × mean)
    margin_shortfall: float = 0.05  # the share by which goals understate a lead: leaders ease off
    low_draws: float = 0.06  # −ρ
    goals_weight: float = 0.7  # where there are shots too
    shots_weight: float = 0.1
    on_target_weight: float = 0.15
    shots_power: float = 0.7  # shots grow as this power of the goals to be expected
    odds_error: float = 0.25  # of the lead that odds imply
    odds_stretch: float = 0.05  # the share by which odds understate a favourite's lead
    odds_total_error: float = 0.9  # of the sum of tilts that the draw's price implies


TUNED = Tuning()
