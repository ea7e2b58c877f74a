"""What a check is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from minekit.classroom.player.subject import Subject
from minekit.classroom.results.verdicts import OutOfTime, Undetermined, Unrepeatable

Judge = Callable[[Subject], str]  # returns what it saw, or raises Failed, Absent or Undetermined


@dataclass(frozen=True)
class Check:
    id: str
    descriptions: dict[str, str]  # when it holds, for each game that has it
    run: Judge
    points: float  # with none, it is advice
    assigned: tuple[str, ...]  # the games in which only an assignment asks for it
    plays: bool  # so that `starts` must pass first
    timeouts: float  # its share of time, in units of --timeout


def check(
    name: str,
    both: str = "",
    guess: str = "",
    flag: str = "",
    points: float = 1,
    assigned: tuple[str, ...] = (),
    plays: bool = True,
    timeouts: float = 3,
) -> Callable[[Judge], Check]:
    described = {"guess": guess or both, "flag": flag or both}
    descriptions = {game: text for game, text in described.items() if text}
    return lambda run: Check(name, descriptions, run, points, assigned, plays, timeouts)


def try_each(trials: Iterable[Callable[[], object]]) -> None:
    """One obstacle does not end a check: a later trial may still fail, and that decides it."""
    doubts = []
    for trial in trials:
        try:
            trial()
        except (OutOfTime, Unrepeatable):
            raise
        except Undetermined as doubt:
            doubts.append(doubt)
    if doubts:
        raise doubts[0]
