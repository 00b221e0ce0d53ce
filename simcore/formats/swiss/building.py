"""Builds a Swiss's rule code from the rounds that are paired and the absences that are known."""

from collections.abc import Sequence
from itertools import accumulate

from simcore.formats.base import Setup
from simcore.formats.swiss.event import Calendar, SwissEvent
from simcore.formats.swiss.history import Entry, History, Worth, new_history
from simcore.formats.swiss.results import Attendance, Paired, absences, is_allocated
from simcore.models.base import OUTCOMES, WIN
from simcore.pairing.swiss import new_arbiter
from simcore.ranking.crosstable import Unplayed, new_crosstable
from simcore.ranking.goal_checks import check_results_have_goals
from simcore.ranking.table import new_table
from simcore.ranking.tiebreaks import goal_tiebreak, new_tiebreaks
from simcore.referee.record import pair_of
from simcore.wasm.subset import Tally

Missed = tuple[int, int, Entry]  # a player, a round, and what it holds in place of a game


def new_event(
    setup: Setup,
    paired: Paired,
    rounds: int,
    *,
    scheduled: int,
    worth: Worth,
    attendance: Attendance,
    tiebreaks: Sequence[str],
    by_lot: bool,
) -> SwissEvent:
    """The event runs to round `rounds`, which in real standings is short of those `scheduled`."""
    _set_record(setup, paired, tiebreaks, is_complete=rounds == paired.rounds)
    size, later = setup.size, range(paired.rounds + 1, rounds + 1)
    missed = [(setup.numbers[b.first], b.round or 0, worth.of_bye(b)) for b in paired.byes]
    missed += [(player, round, worth.absence) for player, round in absences(setup, paired)]
    history = new_history(setup, paired, worth)
    if setup.purpose == "standings":
        paired = paired._replace(waiting=[])
    table = new_table(size, worth.scoring.unit)
    for player, _, entry in missed:
        table.points[player] += entry.points
    away = _away(setup, paired, later, worth, attendance)
    missed += [(p, round, entry) for round in later for p, entry in away[round].items()]
    boards = [(size - len(away[round])) // 2 for round in later]
    is_odd = [(size - len(away[round])) % 2 for round in later]
    booked = [[away[n][p].points if p in away[n] else 0 for p in range(size)] for n in later]
    calendar = Calendar(
        first_game=list(accumulate(boards, initial=len(paired.games))),
        bye_slot=list(accumulate(is_odd, initial=len(missed))),
        bye_points=worth.allocated,
        booked=booked if any(map(any, booked)) else [],
    )
    bye = Entry("allocated", WIN, worth.allocated)
    missed += [(0, round, bye) for round, odd in zip(later, is_odd, strict=True) if odd]

    pairs = [setup.sides(game) for game in paired.games]
    to_pair = [(2 * board, 2 * board + 1) for count in boards for board in range(count)]
    keeps_goals = goal_tiebreak(tiebreaks) is not None
    first, second = ([pair[side] for pair in pairs + to_pair] for side in (0, 1))
    games = new_crosstable(size, first, second, worth.scoring, keeps_goals)
    paired_in = [game.round or 0 for game in paired.games]
    to_pair_in = [round for round, count in zip(later, boards, strict=True) for _ in range(count)]
    games.describe(paired.played, paired_in + to_pair_in, () if setup.anonymous else setup.players)
    has_repeats = len({pair_of(*pair) for pair in pairs}) < len(pairs)
    games.unplayed = Unplayed(
        player=[player for player, _, _ in missed],
        round=[round for _, round, _ in missed],
        points=[entry.points for _, _, entry in missed],
        is_voluntary=[entry.is_voluntary for _, _, entry in missed],
        rounds=rounds if all(paired_in) else max(rounds, *games.played),
        may_repeat=has_repeats or any(rounds > count for count in boards),
        adjustment=_adjustments(history, away, worth),
    )
    games.played = [max(scheduled, *games.played)] * size

    rested = [setup.numbers[b.first] for b in paired.byes if is_allocated(b) or b.result == "1-0"]
    absent = [[int(player in away[round]) for player in range(size)] for round in later]
    is_last_open = any(game.round == paired.rounds for game in paired.waiting)
    last_byes = [bye for bye in paired.byes if is_last_open and bye.round == paired.rounds]
    return SwissEvent(
        table,
        rounds,
        games,
        new_tiebreaks(tiebreaks, games),
        new_arbiter(setup.contest.lineup.seeding, len(later), by_lot, pairs, rested, absent),
        calendar,
        forced=Tally(2),
        rounds_paired=paired.rounds,
        games_before=len(paired.played),
        paired_in=paired_in,
        rulings=_rulings(paired, worth),
        resting=[setup.numbers[bye.first] for bye in last_byes if is_allocated(bye)],
        bye_points=list(table.points),
        least_in_a_round=min([worth.scoring.loss, *games.unplayed.points]),
        ends_in_lots="lots" in tiebreaks,
        boards={},
    )


def _set_record(setup: Setup, paired: Paired, tiebreaks: Sequence[str], is_complete: bool) -> None:
    begun = [game for game in paired.begun if game.second]
    played = [*paired.played, *filter(setup.is_known, begun)]
    check_results_have_goals(tiebreaks, played)
    setup.record = setup.new_record(
        played,
        [setup.meeting(game) for game in paired.waiting],
        listed=[game for game in begun if not setup.is_known(game)],
        byes=[game for game in paired.begun if not game.second],
        is_complete=is_complete,
    )


def _away(
    setup: Setup, paired: Paired, later: range, worth: Worth, attendance: Attendance
) -> dict[int, dict[int, Entry]]:
    """For each round to pair, those who will miss it."""
    named = [*attendance.joins, *attendance.withdrawn]
    away = {
        round: {setup.numbers[n]: worth.absence for n in named if not attendance.includes(n, round)}
        for round in later
    }
    for bye in paired.booked:
        if bye.round in later:
            away[bye.round or 0][setup.numbers[bye.first]] = worth.of_bye(bye)
    return away


def _adjustments(history: History, away: dict[int, dict[int, Entry]], worth: Worth) -> list[int]:
    """Requested byes that no game follows count as draws for opponents (C.07, 16.2.5 and 16.3)."""
    adjustments = [0] * len(history)
    for player, entries in enumerate(history):
        rounds = [entries[round] for round in sorted(entries)]
        for entry in reversed([*rounds, *(absent.get(player) for absent in away.values())]):
            if entry is None or not entry.is_voluntary:
                break
            if entry.kind != "forfeit":
                adjustments[player] += worth.scoring.draw - entry.points
    return adjustments


def _rulings(paired: Paired, worth: Worth) -> list[list[int]]:
    rulings = []
    for game in paired.played:
        outcome, (first, second) = OUTCOMES[game.result or ""], worth.of_game(game, 0, 1)
        earned = worth.scoring.earned(outcome), worth.scoring.earned(WIN - outcome)
        rulings.append([first.points - earned[0], second.points - earned[1]])
    return rulings if any(map(any, rulings)) else []
