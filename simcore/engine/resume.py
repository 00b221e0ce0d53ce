"""Readies an event to be simulated from where its real results have brought it."""

from collections.abc import Callable
from typing import TypeVar

from simcore.base.dice import Dice, seeded_dice
from simcore.base.errors import located
from simcore.base.notes import Note
from simcore.engine.position import Position, Verdict
from simcore.engine.replay import new_referee, replay, supposing
from simcore.engine.sharing import out_of_the_race
from simcore.formats.base import SteppedEvent
from simcore.formats.base.event import Held, Progress
from simcore.models.base import Contest
from simcore.referee import Referee, Script
from simcore.referee.lots import pinned_dice
from simcore.referee.notebook import OUTSIDE, Remark
from simcore.referee.record import OPEN
from simcore.referee.replay import ReplayReferee
from simcore.referee.script import new_script
from simcore.referee.what_if import no_such_game
from simcore.scenario import Scenario
from simcore.wasm.subset import tallies

R = TypeVar("R", bound=Referee)


class Resumed:
    """An event that skips every step whose games are real, and is held to the rest by a script.

    `position` is the real one, and `supposed` counts the what-ifs too. Until a run is played, the
    event's own state is that which the skipped steps led to. `remarks` were made in those steps.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.position = self.supposed = position = replay(scenario, "forecast")
        self.setup, self.event = position.setup, position.event
        record = self.setup.record
        if record.if_they_meet or (self.setup.what_ifs and self.event.eliminates):
            self.supposed = supposing(position)
            with located(scenario.places):
                self._check_what_ifs()
        self.remarks: list[Remark] = []
        self._skipped: set[int] = set()
        left = set(range(len(record.played)))
        if isinstance(self.event, SteppedEvent) and (record.played or self.setup.results):
            referee = self._skip_real_steps(self.event)
            left &= referee.unused
            self.remarks = referee.remarks
        self._left = sorted(left)
        for tally in tallies(self.event):
            tally.counts[:] = [0] * len(tally.counts)
        self.prospects = self.event.prospects() if self._skipped else {}
        self.verdicts = self._verdicts(scenario.format.qualifiers())

    def referee(self, kind: Callable[[Contest, Dice], R], seed: int) -> R:
        replayed = self.position.referee
        pins = replayed.guesses.pins
        drawings = [
            (key, pins.get(key, {})) for step, key in replayed.drawings if step not in self._skipped
        ]
        referee = kind(
            self.setup.contest, pinned_dice(seeded_dice(seed), self.setup.size, drawings)
        )
        referee.script = self._script()
        return referee

    def _skip_real_steps(self, event: SteppedEvent) -> ReplayReferee:
        replayed = self.position.referee
        end = event.steps() if replayed.first_blocked is None else replayed.first_blocked
        real = [step for step in range(end) if step not in replayed.open_steps]
        referee = new_referee(
            self.setup, event, replayed.guesses._replace(winners=replayed.winners)
        )
        if not real:
            return referee
        event.start(referee)
        for step in real:
            referee.enter(step)
            event.step(step, referee)
        event.sum_up_real_games()
        self._skipped = set(real)
        event.progress = Progress(
            held=[Held(each, list(each)) for each in event.carried()],
            scattered=sorted(step for step in replayed.open_steps if OUTSIDE < step < real[-1]),
            resumes_at=real[-1] + 1,
        )
        return referee

    def _script(self) -> Script:
        record, replayed = self.setup.record, self.position.referee
        real = [record.played[line] for line in self._left]
        stated = [*record.to_come.stated.values(), *record.if_they_meet]
        scripted = {meeting.pair for meeting in real} | {
            meeting.pair
            for meeting in stated
            if meeting.outcome != OPEN
            or (meeting.game and (meeting.game.neutral or meeting.pair in replayed.hosted))
        }
        winners = {
            at: replayed.winners[n] for at, n in enumerate(self._left) if n in replayed.winners
        }
        is_needed = scripted or replayed.takes_pairings
        later = [*record.to_come, *record.if_they_meet] if is_needed else []
        lines = [*real, *(meeting for meeting in later if meeting.pair in scripted)]
        pairings = [*real, *later] if replayed.takes_pairings else []
        return new_script(self.setup.size, lines, len(real), winners, pairings)

    def _check_what_ifs(self) -> None:
        referee, names = self.supposed.referee, self.setup.names
        unmet = [m for line in sorted(referee.unused) if (m := referee.meetings[line]).game is None]
        unmet = [m for m in unmet if m in self.setup.record.if_they_meet]
        for meeting in unmet:
            if any(map(self.supposed.has_finished, meeting.pair)):
                raise no_such_game(meeting, names)
        if unmet:
            games = ", ".join(" v ".join(names[player] for player in m[:2]) for m in unmet)
            note = f"These what-ifs count only in the runs in which the two meet: {games}."
            self.setup.notes.append(Note(note, "what-if"))

    def _verdicts(self, qualifiers: int) -> dict[int, Verdict]:
        top, event = max(qualifiers, 1), self.event
        verdicts = (self.supposed if event.eliminates else self.position).verdicts(top)
        for race in event.points_races() if self._skipped else ():
            verdicts |= dict.fromkeys(out_of_the_race(race), "out")
        verdicts |= {p: "out" for p, open in self.prospects.items() if open.places.start >= top}
        still_in = [p for p in range(self.setup.size) if verdicts.get(p) != "out"]
        if len(still_in) == top:
            verdicts |= dict.fromkeys(still_in, "clinched")
        if qualifiers:
            self._note_the_finished(self.position, top)
        return verdicts

    def _note_the_finished(self, position: Position, top: int) -> None:
        """In the order in which they finished."""
        verdicts, names = position.verdicts(top), self.setup.names
        latest = {p: at for at, meeting in enumerate(self.setup.record.played) for p in meeting[:2]}
        for fate, verdict in ("qualified", "clinched"), ("out", "out"):
            players = sorted(
                (p for p in verdicts if verdicts[p] == verdict), key=lambda p: latest.get(p, 0)
            )
            if players:
                self.setup.notes.append(f"Already {fate}: {', '.join(names[p] for p in players)}.")
