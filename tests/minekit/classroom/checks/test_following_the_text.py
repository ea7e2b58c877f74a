"""Whoever follows the text of an assignment gets full marks, and what it asks for is checked."""

import pytest

from tests.minekit.classroom.beginners import FLAG, GUESS, written
from tests.minekit.classroom.checking import check, having, submissions

NO_UNFLAG = ('if letter == "F" and view[y][x] == "F":', "if False:")
NO_REFUSAL = ("if x < 0 or x >= size or y < 0 or y >= size:", "if False:")
FLAGS_WIN = (
    'while how_many(view, "?") + flags > mines:',
    'while sum(v == "F" and f == MINE for v, f in zip(sum(view, []), sum(field, []))) < mines:',
)
# Other ways to read the flag assignment
READINGS = {
    "a flag stays": NO_UNFLAG,
    "a bad move is not refused": NO_REFUSAL,
    "C opens the neighbours": (
        "        else:\n            clear(field, view, x, y)\n",
        "        else:\n"
        "            for a, b in [(x, y), *neighbours(x, y, len(field))]:\n"
        "                if field[b][a] != MINE:\n"
        "                    clear(field, view, a, b)\n",
    ),
    "three opening picks": (
        "            return True\n", "            draw(view)\n            continue\n",
        'print("Boom! That was chance", chance + 1, "of 3.")\n    return False',
        "return False\n    return True",
    ),
}  # fmt: skip


@pytest.mark.sweep
@pytest.mark.parametrize("reading", READINGS)
def test_each_reading_of_the_flag_assignment_gets_full_marks(reading, tmp_path):
    code, (marks,) = submissions(written(tmp_path, FLAG, *READINGS[reading]), "--assignment=flag")
    assert (code, marks["score"]) == (0, marks["max_score"]), marks


@pytest.mark.slow
def test_a_teacher_can_give_points_for_the_advice(tmp_path):
    (tmp_path / "a.toml").write_text('game = "flag"\n[points]\nunflag = 2\ninvalid-input = 1')
    work = written(tmp_path / "work", FLAG, *NO_UNFLAG, *NO_REFUSAL)
    (marks,) = submissions(work, "--assignment", tmp_path / "a.toml")[1]
    assert marks["max_score"] - marks["score"] == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ("", "fail"),
        ('[messages]\nmove = ""', "fail"),
        ('win = "mines"', "pass"),
        ('win = "any"', "pass"),
    ],
)
def test_only_its_own_key_changes_what_wins(lines, status, tmp_path):
    (tmp_path / "a.toml").write_text(f'game = "flag"\n{lines}')
    work = written(tmp_path / "work", FLAG, *FLAGS_WIN)
    checks = check(work, "--assignment", tmp_path / "a.toml", "--only", "win")[1]
    assert checks["win"]["status"] == status, checks


def test_a_message_may_end_in_a_mark(tmp_path):
    work = written(tmp_path, GUESS, '"You won"', '"You won!"', '"You lost"', '"You lost!"')
    assert check(work, "--only", "wording")[1]["wording"]["status"] == "pass"


ASKED_FOR = {
    "anything but Y ends it": ("flag", FLAG, '== "Y"', '!= "N"', "replay"),
    "mines lie anywhere on a larger board": ("flag", FLAG, "range(size * size)", "range(size * 10)", "size-prompt"),
    "a larger board is won too": ("flag", FLAG, "+ flags > mines", "+ flags > mines + len(view) - 10", "size-prompt"),
    "a game with more mines is won too": ("flag", FLAG, "+ flags > mines", "+ flags > 10", "mines-prompt"),
    "a right guess in capitals does not lose": (
        "guess", GUESS,
        'said_mine = confirm("Does " + where + " have a mine? (y/n): ")',
        'while (reply := input("Does " + where + " have a mine? (y/n): ")).lower() not in ("y", "n"):\n'
        '            print("Please try again")\n'
        "        if reply.isupper():\n"
        "            return False\n"
        '        said_mine = reply == "y"',
        "lose",
    ),
    "the complaint has its own line": (
        "guess", GUESS, 'print("Please try again")\n        reply', 'print("Please try again", end=" ")\n        reply', "wording",
    ),
    "the prompt comes again": (
        "guess", GUESS, "        reply = get_input(message)\n    return", '        reply = get_input("")\n    return', "wording",
    ),
    "the question about the mine comes again": (
        "guess", GUESS,
        'said_mine = confirm("Does " + where + " have a mine? (y/n): ")',
        'reply = get_input("Does " + where + " have a mine? (y/n): ")\n'
        '        said_mine = reply == "y"\n'
        '        if reply not in ("y", "n"):\n'
        '            print("Please try again")\n'
        "            continue",
        "wording",
    ),
}  # fmt: skip


@pytest.mark.sweep
@pytest.mark.parametrize("rule", ASKED_FOR)
def test_what_a_text_asks_for_is_checked(rule, tmp_path):
    game, source, old, new, fails = ASKED_FOR[rule]
    options = ["--assignment=flag"] if game == "flag" else []
    checks = check(written(tmp_path, source, old, new), *options)[1]
    assert having("fail", checks) - {"end-of-input"} == {fails}


@pytest.mark.slow
def test_the_evidence_of_a_second_game_goes_on_past_its_set_up(tmp_path):
    kept = "won = play(field, view, mines)", "won = won or play(field, view, mines)"
    work = written(tmp_path, FLAG, *kept, "    again = True\n", "    again, won = True, False\n")
    evidence = check(work, "--assignment=flag", "--only", "replay")[1]["replay"]["evidence"]
    assert "the new game is over before its first move" in evidence
    assert evidence.count("You win!") == 2


def test_the_evidence_of_a_wrong_symbol_shows_it(tmp_path):
    work = written(tmp_path, GUESS, 'guesses[row, column] = "B"', 'guesses[row, column] = "@"')
    evidence = check(work, "--only", "wording")[1]["wording"]["evidence"]
    assert "@" in evidence.partition("dialogue")[2]
