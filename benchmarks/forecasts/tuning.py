"""Chooses the goals filter's constants by coordinate search. It never sees the games tested on."""

import argparse
from dataclasses import replace
from datetime import date, timedelta
from math import log
from pathlib import Path
from statistics import fmean

from benchmarks.forecasts import data
from simcore.models.base import OUTCOMES, WIN
from simcore.models.goals import Goals
from simcore.models.learning.evidence import Evidence
from simcore.models.learning.goals_filter import GoalsFilter
from simcore.models.learning.goals_tuning import TUNED, Tuning
from simcore.models.learning.learner import walk

# Each set of games, and the day from which it is scored.
Trial = tuple[Evidence, date]
STEPS = (1.4, 1.18)
# A smaller gain than this is noise, and is not worth leaving a round number for.
LEAST_GAIN = 3e-5


def trials(folder: Path) -> list[Trial]:
    def before(scenario, day):
        return replace(scenario, through_date=day - timedelta(1)).setup().evidence

    league = data.league(folder)
    return [
        (before(league, data.LEAGUE_TEST), date(2009, 7, 1)),
        (before(data.goals_alone(league), data.LEAGUE_TEST), date(2009, 7, 1)),
        (before(data.without_odds(league), data.LEAGUE_TEST), date(2009, 7, 1)),
        (before(data.internationals(folder), data.INTERNATIONALS_TEST), date(2018, 1, 1)),
        *(
            (before(data.goals_alone(each), data.LEAGUE_TEST), date(2004, 7, 1))
            for each in data.leagues(folder / "earlier").values()
        ),
    ]


def log_loss(tuning: Tuning, trial: Trial) -> float:
    rater, losses = GoalsFilter(Goals(), [], tuning), []
    for session in walk(rater, trial[0]):
        for game, first, second, host, _ in session.games * (session.day >= trial[1].toordinal()):
            losses.append(-log(rater.forecast(first, second, host)[WIN - OUTCOMES[game.result]]))
    return fmean(losses)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.forecasts.tuning", description=__doc__)
    parser.add_argument("folder", type=Path, help=data.FOLDER_HELP)
    sets = trials(parser.parse_args().folder)
    best, losses = TUNED, [log_loss(TUNED, trial) for trial in sets]
    print("To begin with:", *(f"{loss:.5f}" for loss in losses), flush=True)
    for step in STEPS:
        for key in (key for key in Tuning._fields if key != "low_draws"):
            for factor in (step, 1 / step):
                start = best
                while True:
                    tried = best._replace(**{key: float(f"{getattr(best, key) * factor:.2g}")})
                    found = [log_loss(tried, trial) for trial in sets]
                    if fmean(found) > fmean(losses) - LEAST_GAIN:
                        break
                    best, losses = tried, found
                    print(key, getattr(best, key), *(f"{x:.5f}" for x in losses), flush=True)
                if best != start:
                    break
    print(best)


if __name__ == "__main__":
    main()
