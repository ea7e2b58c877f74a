"""The lines behind each difference: those that printed it, and the one whose mend removes it."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count

from minekit.classroom.checks import checks_of
from minekit.classroom.comparing.comparison import Comparison, Finding
from minekit.classroom.comparing.differences import WORDS, Difference
from minekit.classroom.comparing.playing import play_all
from minekit.classroom.comparing.scenes import differences_in
from minekit.classroom.dialect.failures import breakdown
from minekit.classroom.dialect.learning import learn
from minekit.classroom.mends import pointing
from minekit.classroom.mends.bench import Bench, bench_for
from minekit.classroom.mends.edits import Edit
from minekit.classroom.mends.playing_on import played_on
from minekit.classroom.mends.proving import Prover
from minekit.classroom.mends.search import Tries, find_mend
from minekit.classroom.mends.tree import Tree
from minekit.classroom.observations import Broke
from minekit.classroom.reading.last_words import crash_in
from minekit.classroom.reading.text import is_message, without_figures
from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined
from minekit.classroom.running.hosts import Reply
from minekit.classroom.running.steps import Step

MOST_FINDINGS = 10  # whose lines are looked for
RIGHT_GAMES = 30


def find_causes(comparison: Comparison, report: Callable[[str], object]) -> None:
    """It edits the programs' copies, so nothing can be played on them afterwards."""
    benches = [bench_for(side.subject) for side in comparison.sides]
    suspect, marked = benches[comparison.suspect], comparison.marked[comparison.suspect]
    with suppress(Undetermined):  # the time has run out
        if suspect and comparison.left.subject.assignment.mends:
            if marked:
                checks = checks_of(marked.player.assignment)
                marked.verdicts.update(played_on(marked, checks, report))
            _find_mends(comparison, suspect, report)
        for finding in _wanted(comparison):
            steps = finding.difference.steps
            offsets = _first_difference(steps, not comparison.has_other_boards)
            for place, own in enumerate(benches):
                if own and not breakdown(steps[place]):
                    finding.printers[place] = pointing.printer_of(own, steps[place], offsets[place])


def _wanted(comparison: Comparison) -> list[Finding]:
    settled = [each for each in comparison.findings if not comparison.is_open(each)]
    return settled[:MOST_FINDINGS] if comparison.has_one_dialect else []


def _find_mends(comparison: Comparison, bench: Bench, report: Callable[[str], object]) -> None:
    """Each search is on the copy with the mends so far. What they removed is not told again."""
    tries = Tries(comparison.left.subject.runner.limits.deadline, report)
    now, tree = comparison, bench.tree_of(bench.original)
    for finding in _wanted(comparison):
        if not finding.game or finding not in comparison.findings:
            continue
        bench.load(tree)
        now.sides[now.suspect].subject.runner.forget_where_it_is()
        prover = Agreement(bench, tree, now, finding)
        if mend := find_mend(prover, tries):
            finding.mend = pointing.proved(prover, mend)
            now, tree = prover.compared[mend.edit], prover.tree_after(mend.edit)
            bench.load(tree)
            now.sides[now.suspect].subject.runner.forget_where_it_is()
            comparison.findings = [f for f in comparison.findings if f.mend or _shown(now, f)]


def _shown(comparison: Comparison, finding: Finding, more: int = 0) -> list[Difference]:
    """Give the finding's difference, if its play still has it on its board or on a later one."""
    found = differences_in(comparison, finding.play, finding.board + more)
    return [each for each in found if each.kind == finding.difference.kind]


class Agreement(Prover):
    """An edit is right if the difference goes, and no game gets one that it had not."""

    def __init__(self, bench: Bench, tree: Tree, comparison: Comparison, finding: Finding) -> None:
        self._old, self._finding = comparison, finding
        self._others = self._kinds(comparison) - {finding.difference.kind}
        self.compared: dict[Edit, Comparison] = {}  # after each edit that came so far
        step = [*_shown(comparison, finding), finding.difference][0].steps[comparison.suspect]
        fault = Broke(Evidence(place=crash_in(step.text).place), step)
        right = comparison.last_steps[:: 1 + len(comparison.last_steps) // RIGHT_GAMES]
        right.sort(key=lambda game: len(game.since()))
        super().__init__(bench, tree, finding.act.title, fault, right)

    def games_if_right(self, edit: Edit) -> list[Step]:
        old = self._old
        try:
            new = self.compared[edit] = self._comparison_after(edit)
            if self._kinds(new) - self._others or _shown(new, self._finding, more=1):
                return []
            play_all(new, keeps_findings=False)
        except (Failed, Undetermined):
            return []
        is_worse = any(new.kinds.get(game, set()) - old.kinds[game] for game in old.played_out)
        is_whole = new.unplayed.keys() <= old.unplayed.keys()
        is_dealt_alike = old.has_other_boards or not new.has_other_boards
        return new.last_steps if is_whole and is_dealt_alike and not is_worse else []

    def symptom(self, fault: Broke, heard: list[Reply]) -> object:
        return heard[len(self.failing_game.lines) :]

    def may_change_any_game(self) -> bool:
        return self._finding.difference.sign == WORDS

    def _kinds(self, comparison: Comparison) -> set[str]:
        found = differences_in(comparison, self._finding.play, self._finding.board)
        return {each.kind for each in found}

    def _comparison_after(self, edit: Edit) -> Comparison:
        old, sides = self._old, list(self._old.sides)
        side = sides[old.suspect]
        subject = self.subject_after(edit, side.subject, side.subject.seed)
        sides[old.suspect] = side._replace(subject=subject, dialect=learn(subject))
        return Comparison(sides[0], sides[1], old.has_one_dialect, old.suspect)


def _first_difference(steps: tuple[Step, Step], has_one_board: bool) -> tuple[int, int]:
    """Give its place in each text. On two boards, only their words can be held together."""
    left, right = 0, 0
    for one, other in zip(*(step.text.splitlines(True) for step in steps), strict=False):
        looks = [without_figures(line) if is_message(line) else "" for line in (one, other)]
        if one != other if has_one_board else looks[0] != looks[1]:
            alike = next(place for place in count() if one[: place + 1] != other[: place + 1])
            return left + alike, right + alike
        left, right = left + len(one), right + len(other)
    return left, right
