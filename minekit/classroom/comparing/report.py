"""A comparison in words: the result first, and then each difference once."""

from difflib import SequenceMatcher
from itertools import zip_longest
from textwrap import shorten, wrap

from minekit.classroom.comparing.comparison import Comparison, Finding
from minekit.classroom.comparing.differences import BEHAVIOUR, BOARD, CRASH, DIALECT, WORDS, Steps
from minekit.classroom.comparing.sides import THE_PORT
from minekit.classroom.reading.last_words import before_any_trace
from minekit.classroom.reading.text import is_message, says
from minekit.classroom.results.result import SEPARATOR
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Evidence
from minekit.classroom.rules.game import pattern_of
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.steps import Step
from minekit.messages import printable

MOST_LINES, MOST_OF_A_SCREEN, WIDTH = 80, 13, 54
Entry = tuple[list[str], list[str]]  # a difference in a few lines, and the screens that show it


def report(comparison: Comparison, with_games: bool) -> tuple[str, bool]:
    """The text, and whether the programs are alike."""
    entries = _from_the_checks(comparison) + [_entry(comparison, x) for x in comparison.findings]
    entries.sort(key=lambda entry: entry[0][0][0] != BEHAVIOUR)
    lines = [_result(entries), *_what_was_played(comparison)]
    lines += _within(MOST_LINES - len(lines), entries)
    for last in comparison.games if with_games else []:
        lines += ["", _columns(comparison.left.name, " ", comparison.right.name)[0]]
        lines += _side_by_side(_screen(last[0].since()), _screen(last[1].since()), WORDS)
    return "\n".join(printable(line.expandtabs(4)) for line in lines), not entries


def _result(entries: list[Entry]) -> str:
    if not entries:
        return "No difference."
    signs = [told[0][0] for told, _ in entries]
    behaviour, words = signs.count(BEHAVIOUR), signs.count(WORDS)
    return f"Differences: {behaviour} in behaviour (!), {words} in words (~)."


def _what_was_played(comparison: Comparison) -> list[str]:
    names = f"{comparison.left.name} and {comparison.right.name}"
    games = "your game" if comparison.played == 1 else f"{comparison.played} dialogues"
    if not comparison.has_one_dialect:
        said = f"{names} cannot be given the same lines, so each was held against the rules."
    elif comparison.has_other_boards:
        said = f"{names} deal other boards, so each got the same kind of move in {games}."
    else:
        said = f"{names} deal the same boards, and got the same lines in {games}."
    unplayed = list(comparison.unplayed)
    statuses = [{name: each.status for name, each in own.items()} for own in comparison.verdicts]
    unplayed += [name for name in statuses[1] if UNKNOWN in (statuses[0][name], statuses[1][name])]
    if unplayed:
        said += f" Not compared: {', '.join(unplayed)}."
    if both := [name for name in statuses[1] if statuses[0][name] == statuses[1][name] == FAIL]:
        said += f" Both fail {', '.join(both)}."
    return wrap(said, 2 * WIDTH, break_long_words=False, break_on_hyphens=False)


def _within(room: int, entries: list[Entry]) -> list[str]:
    """The screens are left out first, from the last difference up, and then whole differences."""
    told = entries[:]
    while sum(len(words) + 1 for words, _ in told) > room - 1:
        told.pop()
    room -= sum(len(words) + 1 for words, _ in told) + 1
    lines = []
    for words, screens in told:
        fits = len(screens) <= room
        lines += ["", *words, *(screens if fits else [])]
        room -= len(screens) if fits else 0
    left_out = len(entries) - len(told)
    return [*lines, f"... and {left_out} more. Mend these first."] if left_out else lines


def _entry(comparison: Comparison, finding: Finding) -> Entry:
    act, difference = finding.act, finding.difference
    title = act.title if difference.sign == BEHAVIOUR else f"other words at {act.title}"
    if finding.also:
        title += f" (likewise {', '.join(finding.also[:3])})"
    if comparison.right.name == THE_PORT and comparison.verdicts[0]:
        title += ": the assignment " + (
            "leaves this open" if _is_open(comparison, finding) else "settles this"
        )
    words = [f"{difference.sign} {title}"]
    typed = [_typed(step) for step in difference.steps]
    sides = zip((comparison.left, comparison.right), difference.does, typed, strict=True)
    words += [f"  typed: {typed[0]}"] if typed[0] and typed[0] == typed[1] else []
    for side, does, own in sides:
        after = f", after {own}" if typed[0] != typed[1] else ""
        words.append(f"  {side.name} {does}{after}")
    is_plain = difference.sign == WORDS and difference.kind not in (DIALECT, BOARD)
    return [line[:200] for line in words], [] if is_plain else _screens(
        difference.steps, difference.sign
    )


def _is_open(comparison: Comparison, finding: Finding) -> bool:
    """It is, unless the program fails the check of that rule."""
    assignment, difference = comparison.left.subject.assignment, finding.difference
    failed = {name for name, each in comparison.verdicts[0].items() if each.status == FAIL}
    if difference.kind.startswith(CRASH) and finding.act.rule and not finding.act.oddity:
        return False
    if difference.sign == BEHAVIOUR:
        rules = (
            {finding.act.rule, Rule.FLAG}
            if finding.act.rule is Rule.MARKS_MINE
            else {finding.act.rule}
        )
        return not any(rule and rule.value in failed for rule in rules)
    is_required = any(
        says(pattern_of(each), difference.does[1]) for each in assignment.messages.values()
    )
    return "wording" not in failed or not (is_required or "shows" in difference.does[1])


def _typed(last: Step) -> str:
    lines = ["(end of input)" if s.typed is None else s.typed for s in last.since()[1:]]
    if len(lines) > 16:
        lines[3:-8] = [f"({len(lines) - 11} more)"]
    text = SEPARATOR.join(lines)
    return f'"{text}"' if lines else ""


def _from_the_checks(comparison: Comparison) -> list[Entry]:
    """What one fails and the other passes, unless the games have shown it already."""
    told = {
        x.act.rule.value
        for x in comparison.findings
        if x.act.rule and x.difference.sign == BEHAVIOUR
    }
    told |= {"wording", "end-of-input"}
    kinds = {finding.difference.kind for finding in comparison.findings}
    sides, entries = (comparison.left, comparison.right), []
    for own, other in ((0, 1), (1, 0)):
        for name, verdict in comparison.verdicts[own].items():
            rival = comparison.verdicts[other].get(name)
            is_matched = rival is not None and rival.status not in (PASS, UNKNOWN)
            is_undecided = rival is not None and rival.status == UNKNOWN
            if (
                verdict.status in (FAIL, ABSENT)
                and name not in told
                and f"{CRASH} {verdict.evidence.place}" not in kinds
                and not (is_matched or is_undecided)
            ):
                title = (
                    f"{BEHAVIOUR} {sides[own].name} fails {name}, and {sides[other].name} does not"
                )
                entries.append(_failure(title, verdict.evidence))
    return entries


def _failure(title: str, evidence: Evidence) -> Entry:
    square = f"at {evidence.square_name}: " if evidence.square_name else ""
    words = [title, *(f"  {line}" for line in evidence.text.split("\n")[:2] if line)]
    if evidence.expected:
        words += [f"  expected {square}{evidence.expected}", f"  actual: {evidence.actual}"]
    if evidence.place:
        words.append(f"  where: {evidence.place}  {evidence.code}".rstrip())
    screen = [f"    {line}" for line in evidence.printed[-MOST_OF_A_SCREEN:]]
    return [shorten(line, 200) if len(line) > 200 else line for line in words], screen


def _screens(steps: Steps, sign: str) -> list[str]:
    lines = _side_by_side(_screen([steps[0]]), _screen([steps[1]]), sign)
    return [f"    {line}" for line in lines[:MOST_OF_A_SCREEN]]


def _screen(steps: list[Step]) -> list[str]:
    """As a player would have seen it, from the prompt before these steps."""
    text = "".join(("" if s.typed is None else s.typed + "\n") + s.text for s in steps)
    text = before_any_trace(text)
    prompt = steps[0].before.text.rpartition("\n")[2] if steps[0].before else ""
    return [line.expandtabs(4).rstrip() for line in (prompt + text).split("\n") if line.strip()]


def _side_by_side(left: list[str], right: list[str], sign: str) -> list[str]:
    """Rows of a board are set beside each other, however they are drawn."""
    lines = []
    keys = [[line if is_message(line) else "" for line in side[:2000]] for side in (left, right)]
    for _, a, b, c, d in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        for one, other in zip_longest(left[a:b], right[c:d], fillvalue=""):
            lines += _columns(one, " " if one == other else sign, other)
    return lines


def _columns(left: str, sign: str, right: str) -> list[str]:
    rows = zip_longest(wrap(left[:200], WIDTH), wrap(right[:200], WIDTH), fillvalue="")
    return [f"{one:{WIDTH}} {sign} {other}".rstrip() for one, other in rows]
