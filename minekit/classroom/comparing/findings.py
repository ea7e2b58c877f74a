"""Keeping each cause once, with the shortest play that shows it."""

from contextlib import suppress

from minekit.classroom.comparing.acts import FIRST_MOVE, START, Act, last_move_of
from minekit.classroom.comparing.comparison import Comparison, Finding
from minekit.classroom.comparing.differences import (
    BEHAVIOUR,
    CRASH,
    WORDS,
    Difference,
    has_one_board,
)
from minekit.classroom.comparing.plays import Play
from minekit.classroom.comparing.scenes import Scene, scenes_of
from minekit.classroom.results.verdicts import (
    Undetermined,
)

WITNESSES = 3  # boards that must show a difference, if the programs deal other boards


def is_known(comparison: Comparison, act: Act, difference: Difference) -> bool:
    """One cause is told once, with the other sorts of answer that show it."""
    for known in comparison.findings:
        if _has_one_cause(known, act, difference):
            if known.act.oddity and act.oddity not in ("", known.act.oddity, *known.also):
                known.also.append(act.oddity)
            return True
    return False


def _has_one_cause(known: Finding, act: Act, difference: Difference) -> bool:
    if act.oddity and act.oddity == known.act.oddity:
        return known.difference.sign == BEHAVIOUR or difference.sign == WORDS
    if difference.is_final and act.oddity and known.act.oddity:
        return known.difference.kind == difference.kind and difference.kind.startswith(CRASH)
    return known.difference.kind == difference.kind


def keep_what_is_new(comparison: Comparison, game: int, board: int, scenes: list[Scene]) -> None:
    for scene in scenes:
        for difference in scene.differences:
            if not is_known(comparison, scene.play[-1], difference):
                _keep(comparison, Finding(scene.play, difference, game, board), scene)


def _keep(comparison: Comparison, finding: Finding, scene: Scene) -> None:
    """Cut its play down to the acts that are needed."""
    play, found, board = finding.play, finding.difference, finding.board

    def shown_by(acts: Play, on: int) -> Difference | None:
        for scene in scenes_of(comparison, acts, on):
            for difference in scene.differences:
                if (scene.play, difference.kind) == (acts, found.kind):
                    return difference
        return None

    if comparison.has_other_boards and not has_one_board(scene.pair):  # chance may be the cause
        others = [shown_by(play, board + more) for more in range(1, 2 * WITNESSES)]
        if sum(map(bool, others)) < WITNESSES:
            return
    elif move := last_move_of(play[-1], scene.before[0], scene.pair[0], found.steps[0]):
        with_one_move = [*play[:-1], move]
        if shorter := shown_by(with_one_move, board):
            play, found = with_one_move, shorter
    for index in reversed(range(len(play) - 1)):
        fewer = play[:index] + play[index + 1 :]
        with suppress(Undetermined):
            if play[index] not in (START, FIRST_MOVE) and (shorter := shown_by(fewer, board)):
                play, found = fewer, shorter
    with suppress(Undetermined):  # an act that is left may no longer be made, such as a replay
        made = [each.play[-1] for each in scenes_of(comparison, play[:-1], board)]
        play = [*made, play[-1]]
    comparison.findings.append(Finding(play, found, finding.game, board))
