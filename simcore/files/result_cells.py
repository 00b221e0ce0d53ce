"""The result in one row of a table, which may give it in several cells that must agree."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

from simcore.base.errors import InputError, Place, quoted
from simcore.files.numbers import is_blank, whole
from simcore.files.result_columns import ResultColumns
from simcore.files.rows import Row
from simcore.files.scores import (
    DRAW,
    LOSS,
    NEITHER,
    WALKOVER,
    WALKOVER_TO,
    WIN,
    Pair,
    Score,
    has_half,
    impossible,
    read_score,
    result_of,
)
from simcore.files.spelling import surely
from simcore.files.transcript import fixture, is_bye

YES = ("true", "yes", "y", "x", "1")
_FORFEITED = ("ff", "forfeit", "w/o", "walkover", "awarded")
_MAY_BE_PLAYED = ("p", "rearranged", "rescheduled")
_NOT_PLAYED = ("scheduled", "not started", "not played", "unplayed", "live", "in play")


@dataclass(frozen=True)
class ResultCells:
    columns: ResultColumns
    goals: bool  # whether 1-0 is a goal to nil, and 0-0 a draw
    in_parts: bool  # whether scores are in sets or boards, and so say only who won
    one_sided: bool  # whether results are written 1, ½ and 0

    @classmethod
    def of(cls, rows: Counter[Row], columns: ResultColumns) -> "ResultCells":
        """Halves speak for chess, and 2-1 or 0-0 for goals. The odd one out is then refused."""
        scores = Counter[str]()
        for row, count in rows.items():
            for text in written_scores(row, columns):
                scores[text] += count
        if columns.sides == "white":
            return cls(columns, False, False, not any("-" in text.strip("-") for text in scores))
        halves = goals = parts = 0
        for text, count in scores.items():
            if score := read_score(text, goals=True):
                parts += count * score.in_parts
                halves += count * (has_half(text) and not score.in_parts)
                goals += count * bool(score.goals and not _could_be_points(text))
        in_parts = parts > 0 and 8 * parts >= goals
        are_goals = in_parts or goals > halves or (columns.sides == "home" and goals == halves)
        return cls(columns, are_goals, in_parts, False)

    def has_result(self, row: Row) -> bool:
        read = (read_score(text, goals=self.goals) for text in written_scores(row, self.columns))
        return any(score and score.result for score in read)

    def may_name(self, row: Row, names: Container[str]) -> bool:
        """Whether the row may give its winner by one of these names, which are spelt `surely`."""
        texts = (*written_scores(row, self.columns), row.cell(self.columns.winner))
        return any(_winner_in(text)[0] in names for text in texts if text)

    def score(self, row: Row, names: list[str], place: Place) -> Score:
        """It has the status "retired" only where the row does not say who won."""
        columns = self.columns
        status = row.cell(columns.status)
        if status.casefold() not in _MAY_BE_PLAYED and (stopped := _stopped(status)):
            return stopped
        texts = written_scores(row, columns)
        if columns.goals:
            self._check_goals([row.cell(at) for at in columns.goals], place)
        scores = {text: self._read(text, names, place) for text in texts}
        for text in (row.cell(column) for column in columns.margins):
            margin = read_score(text, goals=True) or Score()
            if margin.status or margin.result == DRAW:
                scores[text] = margin
        if stopped := next(filter(None, map(_stopped, scores)), None):
            return stopped
        shootout = self._shootout(row, scores)
        played = {text: s for text, s in scores.items() if s.result and not s.status}
        winner = row.cell(columns.winner)
        if winner and not (columns.margins and played):
            named = _won_by(winner, names) or self._read(winner, names, place)
            on_penalties = shootout and named.result == result_of(*shootout)
            played |= {winner: named} if named.result and not on_penalties else {}
        goals = {score.goals for score in played.values() if score.goals}
        if len({score.result for score in played.values()}) > 1 or len(goals) > 1:
            cause = f"the row contradicts itself: {' against '.join(map(quoted, played))}"
            raise InputError(cause, "Correct one of them.", place)
        if not played:
            return _unfinished(scores, names, place)
        forfeit = (
            any(score.forfeit for score in scores.values())
            or row.cell(columns.forfeit).casefold() in (*YES, *_FORFEITED)
            or row.cell(columns.status).casefold() in _FORFEITED
        )
        if forfeit and goals == {(0, 0)}:
            return Score(NEITHER, forfeit=True)
        kept = None if self.in_parts or columns.margins else min(goals, default=None)
        stated = next(iter(played.values()))
        return Score(stated.result, kept, forfeit, shootout, penalised=stated.penalised)

    def _shootout(self, row: Row, scores: dict[str, Score]) -> Pair | None:
        cells = [row.cell(at) for at in self.columns.shootout]
        read = _pair(*cells) and read_score(_pair(*cells), goals=True)
        if read and read.goals and any(score.result == DRAW for score in scores.values()):
            return read.goals if read.result != DRAW else None
        return next((score.shootout for score in scores.values() if score.shootout), None)

    def _read(self, text: str, names: list[str], place: Place) -> Score:
        bye = any(map(is_bye, names))
        score = read_score(text, goals=self.goals, one_sided=self.one_sided or bye)
        by_name = _won_by(text, names) if text.isalpha() or not score else None
        is_code = self.columns.sides == "home" and text in ("H", "D", "A")
        if score and by_name and by_name != score and not is_code:
            cause = f"{quoted(text)} could be the winner's name, or stand for another result"
            raise InputError(cause, "Write 1-0, 1/2-1/2 or 0-1.", place)
        score = score or by_name
        if not score or (score.in_parts and not self.in_parts):
            raise impossible(text, place, goals=self.goals)
        if score.in_parts and score.result == DRAW and not has_half(text):
            cause = f"the sets {quoted(text)} give no winner"
            raise InputError(cause, 'Add the deciding set, or write "draw".', place)
        return score

    def _check_goals(self, pair: list[str], place: Place) -> None:
        whole_score = read_score(_pair(*pair), goals=True)
        if whole_score and (whole_score.status or whole_score.shootout):
            return
        if _is_empty(pair[0]) != _is_empty(pair[1]):
            fix = "Give both, or leave both blank for a match to come."
            raise InputError("only one side has a score", fix, place)
        for text in pair if self.goals and not (self.in_parts and whole_score) else ():
            if not _is_empty(text) and ((number := whole(text)) is None or number < 0):
                fix = "Write a whole number, from 0 up."
                raise InputError(f"goals cannot be {quoted(text)}", fix, place)


def written_scores(row: Row, columns: ResultColumns) -> list[str]:
    pair = _pair(*map(row.cell, columns.goals or ()))
    result = row.cell(columns.result)
    # Some files give the home side's lead.
    if pair and result and (margin := whole(result)) is not None:
        home, away = (whole(row.cell(at)) or 0 for at in columns.goals or ())
        result = "" if margin == home - away else result
    return [text for text in (pair, row.cell(columns.score), result) if text]


def _could_be_points(text: str) -> bool:
    score = read_score(text, goals=False)
    return bool(score and score.result in (WIN, LOSS))


@lru_cache(maxsize=1024)
def _is_empty(cell: str) -> bool:
    return is_blank(cell) or read_score(cell, goals=True) == Score()


@lru_cache(maxsize=1024)
def _pair(*cells: str) -> str:
    """Each side's cell, as one score."""
    filled = [cell for cell in cells if not _is_empty(cell)]
    if filled and all(_stopped(cell) or re.fullmatch(WALKOVER, cell) for cell in filled):
        return filled[0]
    return "-".join(c if (n := whole(c)) is None else str(n) for c in cells) if filled else ""


@lru_cache(maxsize=1024)
def _stopped(text: str) -> Score | None:
    """What a word such as "Postponed" makes of a game, whatever score stands beside it."""
    text = " ".join(text.casefold().replace("_", " ").split()).removeprefix("match ")
    score = read_score(text, goals=True)
    if score and score.status in ("postponed", "cancelled"):
        return score
    return Score() if text in _NOT_PLAYED else None


def _unfinished(scores: dict[str, Score], names: list[str], place: Place) -> Score:
    for text, score in scores.items():
        if score.status and not score.result:
            cause = f"{quoted(text)} does not say who won {fixture(*names)}"
            words = "w/o to Ann" if score.status == "walkover" else "Ann beat Bob ret."
            fix = f'Name the winner: in a column headed "winner", or as "{words}".'
            raise InputError(cause, fix, place)
    return next((score for score in scores.values() if score.status), Score())


def _won_by(text: str, names: list[str]) -> Score | None:
    results = {"draw": DRAW, surely(names[0]): WIN, surely(names[1]): LOSS}
    winner, is_walkover = _winner_in(text)
    return Score(results[winner], forfeit=is_walkover) if winner in results else None


def _winner_in(text: str) -> tuple[str, bool]:
    """If it were a name, or a walkover to one."""
    walkover = WALKOVER_TO.fullmatch(text[:200])
    return surely(walkover[1] or walkover[2] if walkover else text), bool(walkover)
