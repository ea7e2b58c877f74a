"""A comparison in words: the result first, and then each difference once."""

from difflib import SequenceMatcher
from itertools import zip_longest
from textwrap import TextWrapper, indent, wrap

from minekit.classroom.comparing.acts import AGAIN
from minekit.classroom.comparing.comparison import Comparison, Finding
from minekit.classroom.comparing.differences import BEHAVIOUR, BOARD, CRASH, DIALECT, WORDS
from minekit.classroom.comparing.plays import BEGIN
from minekit.classroom.reading.last_words import before_any_trace
from minekit.classroom.reading.text import is_message
from minekit.classroom.reports.evidence import describe, pointer_text
from minekit.classroom.results.result import SEPARATOR
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Verdict
from minekit.classroom.running.steps import Step
from minekit.messages import printable

MOST_TOLD, MOST_TYPED, MOST_OF_A_SCREEN, WIDTH = 10, 16, 13, 48


def report(comparison: Comparison, with_games: bool, command: str) -> tuple[str, bool]:
    """Give the text, and whether the programs are alike. `command` made this comparison."""
    entries = _from_the_checks(comparison)
    findings = sorted(comparison.findings, key=lambda f: (comparison.is_open(f), f.difference.sign))
    entries += [_entry(comparison, each, command) for each in findings]
    lines = [_result(entries), *_what_was_played(comparison)]
    if left_open := sum(map(comparison.is_open, findings)):
        lines.insert(1, f"The assignment leaves {left_open} of them open, so either way is right.")
    for entry in entries[:MOST_TOLD]:
        lines += ["", *entry]
    if entries[MOST_TOLD:]:
        lines.append(f"... and {len(entries) - MOST_TOLD} more. Mend these first.")
    for last in comparison.games if with_games else []:
        lines += ["", _columns(comparison.left.name, " ", comparison.right.name)[0]]
        lines += _side_by_side(last[0].since(), last[1].since(), WORDS)
    return "\n".join(printable(line.expandtabs(4)) for line in lines), not entries


def _result(entries: list[list[str]]) -> str:
    if not entries:
        return "No difference."
    behaviour = sum(entry[0].startswith(BEHAVIOUR) for entry in entries)
    return f"Differences: {behaviour} in behaviour (!), {len(entries) - behaviour} in words (~)."


def _what_was_played(comparison: Comparison) -> list[str]:
    names, count = f"{comparison.left.name} and {comparison.right.name}", len(comparison.kinds)
    games = f"{count} dialogues" if count > 1 else "one game"
    if not comparison.has_one_dialect:
        said = f"{names} cannot be given the same lines, so each was held against the rules."
    elif comparison.has_other_boards:
        said = f"{names} deal other boards, so each got the same kind of move in {games}."
    else:
        said = f"{names} deal the same boards, and got the same lines in {games}."
    left, right = comparison.verdicts
    statuses = {name: {left[name].status, right[name].status} for name in right}
    unknown = [name for name in statuses if UNKNOWN in statuses[name]]
    if unplayed := [*comparison.unplayed, *unknown]:
        said += f" Not compared: {', '.join(unplayed)}."
    if both := [name for name in statuses if statuses[name] == {FAIL}]:
        said += f" Both fail {', '.join(both)}."
    return _wrapped(said, "")


def _wrapped(text: str, margin: str = "  ") -> list[str]:
    return TextWrapper(2 * WIDTH + 3, margin, 2 * margin, break_on_hyphens=False).wrap(text[:600])


def _entry(comparison: Comparison, finding: Finding, command: str) -> list[str]:
    difference = finding.difference
    lines = [f"{difference.sign} {_title(comparison, finding)}"]
    if moves := [act.title for act in finding.play[:-1] if act not in BEGIN]:
        lines += _wrapped(f"after: {', then '.join(moves)}")
    typed = [_typed(step) for step in difference.steps]
    if typed[0] and typed[0] == typed[1]:
        lines.append(f"  typed: {typed[0]}")
        typed = ["", ""]
    for place, side in enumerate(comparison.sides):
        after = f", after {typed[place]}" if typed[place] else ""
        lines += _wrapped(f"{side.name} {difference.does[place]}{after}")
        if printer := finding.printers[place]:
            lines.append(f"    first difference printed at {printer.place}    {printer.code}")
    if mend := finding.mend:
        owner = comparison.sides[comparison.suspect].name
        lines.append(f"  In {owner}, look at {mend.place}    {mend.code}")
        lines += _wrapped(pointer_text(mend, "the difference goes"))
    has_screens = difference.sign == BEHAVIOUR or difference.kind in (DIALECT, BOARD)
    if has_screens and not comparison.is_open(finding):
        left, right = difference.steps
        screens = _side_by_side([left], [right], difference.sign)
        lines += [f"    {line}" for line in screens[:MOST_OF_A_SCREEN]]
    if finding.game:
        lines += ["  To see it again:", f"    {command} --game={finding.game}"]
    return lines


def _title(comparison: Comparison, finding: Finding) -> str:
    title = finding.act.title
    if finding.difference.sign == WORDS:
        title = f"other words at {title}"
    if games := finding.play[:-1].count(AGAIN):
        title += f", in the {'second' if games == 1 else 'third'} game"
    if finding.also:
        title += f" (likewise {', '.join(finding.also[:3])})"
    if not comparison.is_judged:
        return title
    says = "leaves this open" if comparison.is_open(finding) else "settles this"
    return f"{title}: the assignment {says}"


def _has_its_mend(finding: Finding, verdict: Verdict) -> bool:
    mend = verdict.evidence.mend
    return bool(mend and finding.mend and finding.mend.place in (mend.place, *mend.others))


def _typed(last: Step) -> str:
    """A long game is told in words alone."""
    lines = ["(end of input)" if line is None else line for line in last.lines]
    return f'"{SEPARATOR.join(lines)}"' if 0 < len(lines) <= MOST_TYPED else ""


def _from_the_checks(comparison: Comparison) -> list[list[str]]:
    """Tell what one fails and the other passes, unless the games have shown it already."""
    entries: dict[object, list[str]] = {}
    for own, other in ((0, 1), (1, 0)):
        names = comparison.sides[own].name, comparison.sides[other].name
        for name, verdict in comparison.verdicts[own].items():
            rival = comparison.verdicts[other].get(name)
            is_alone = verdict.status in (FAIL, ABSENT) and (not rival or rival.status == PASS)
            if is_alone and not _is_told(comparison, verdict):
                entry = [f"{BEHAVIOUR} {names[0]} fails {name}, and {names[1]} does not"]
                entry += indent(describe(verdict.evidence), "  ").split("\n")
                entries.setdefault((own, verdict.evidence.mend or name), entry)
    return list(entries.values())


def _is_told(comparison: Comparison, verdict: Verdict) -> bool:
    for finding in comparison.findings:
        rule, (sign, kind, *_) = finding.act.rule, finding.difference
        if _has_its_mend(finding, verdict) or kind == f"{CRASH} {verdict.evidence.place}":
            return True
        if (rule, sign) == (verdict.id, BEHAVIOUR):
            return True
    return verdict.id in ("wording", "end-of-input")


def _screen(steps: list[Step]) -> list[str]:
    """Give them as a player would have seen them, from the prompt before."""
    text = "".join(("" if s.typed is None else s.typed + "\n") + s.text for s in steps)
    text = before_any_trace(text)
    prompt = steps[0].before.text.rpartition("\n")[2] if steps[0].before else ""
    lines = [line.expandtabs(4).rstrip() for line in (prompt + text).split("\n")]
    return [printable(line) for line in lines if line]


def _side_by_side(one: list[Step], other: list[Step], sign: str) -> list[str]:
    """Rows of a board are set beside each other, however they are drawn."""
    lines, left, right = [], _screen(one), _screen(other)
    keys = [[line if is_message(line) else "" for line in side[:2000]] for side in (left, right)]
    for _, a, b, c, d in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        for first, second in zip_longest(left[a:b], right[c:d], fillvalue=""):
            lines += _columns(first, " " if first == second else sign, second)
    return lines


def _columns(left: str, sign: str, right: str) -> list[str]:
    rows = zip_longest(wrap(left[:200], WIDTH), wrap(right[:200], WIDTH), fillvalue="")
    return [f"{one:{WIDTH}} {sign} {other}".rstrip() for one, other in rows]
