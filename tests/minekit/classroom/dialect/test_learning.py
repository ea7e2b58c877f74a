"""The learner: what it finds, what it refuses to believe, and being told."""

import shlex
from contextlib import ExitStack

import pytest

from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.starting import learnt_subject
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import from_path
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import NotUnderstood
from minekit.classroom.rules.assignment import built_in
from minekit.classroom.running.sandbox import Sandbox
from tests.faults import edited, plant
from tests.minekit.classroom.checking import by_id, check, having, submissions
from tests.minekit.classroom.samples import GAME, READ, SECRET
from tests.minekit.classroom.school import School
from tests.programs import assert_refused, minekit

TOLD = {"start": "sesame", "open": "shovel {column}/{row}", "flag": "post {column}/{row}"}


@pytest.fixture
def dialect_of(tmp_path):
    with ExitStack() as stack:

        def learnt(edits, **told):
            (tmp_path / "game.py").write_text(edited(GAME, edits))
            setting = Setting(built_in("flag"), tmp_path, seed=1, timeout=10, sandbox=Sandbox())
            build = stack.enter_context(built(from_path(str(tmp_path / "game.py")), setting, []))
            return learn(learnt_subject(build, setting, Told(**told)))

        yield learnt


def typed(dialect, move, square):
    return [line.fill(dialect.numbering.pair(square)) for line in move]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reading", "line"),
    [
        (READ, "1 4"),
        ('column, row = (int(n) - 1 for n in words.rstrip("!").split(","))', "5,2"),
        ('row, column = 5 - int(words[1:].rstrip("!")), "ABCDEF".index(words[:1])', "E4"),
        ('row, column = divmod(int(words.rstrip("!")), SIZE)', "10"),
    ],
)
def test_the_line_that_opens_a_square_is_found(dialect_of, reading, line):
    dialect = dialect_of((READ, reading))
    assert (dialect.drawing.size, typed(dialect, dialect.open, (1, 4))) == ((6, 6), [line])
    assert "!" in typed(dialect, dialect.flag.move, (1, 4))[0]


def test_a_numbering_that_holds_only_inside_the_edge_is_not_believed(dialect_of):
    with pytest.raises(NotUnderstood):
        dialect_of((READ, READ + "; column = {0: 5, 5: 0}.get(column, column)"))


def test_a_telling_may_swap_row_and_column(dialect_of):
    dialect = dialect_of(SECRET, start="sesame", open="shovel {row}/{column}")
    assert typed(dialect, dialect.open, (1, 4)) == ["shovel 4/1"]


YES_NO = ('answer in ("y", "yes")', 'answer in ("n", "no")')
SQUARE = "        row, column = self.ask_square()\n"
GUESS_GAMES = {
    "s/n": (
        "answer = ask(prompt)\n        if " + YES_NO[0],
        "answer = ask(prompt.replace('y/n', 's/n'))\n        if answer == 's'",
        "Would you like a hint?", "Quieres una pista?", "Enter a row number", "Fila",
        "Enter a column number", "Columna", "have a mine?", "tiene una mina?",
        "Would you like to play again?", "Otra partida?", '"Please try again"', '"Otra vez"',
        '"You won" if self.is_won() else "You lost"', '"Ganaste" if self.is_won() else "Perdiste"',
    ),
    "aye/nay": (
        "answer = ask(prompt)\n        if " + YES_NO[0],
        "answer = ask(prompt.replace('y/n', 'aye/nay'))\n        if answer == 'aye'",
        YES_NO[1], "answer == 'nay'",
    ),
    "B3": (
        SQUARE,
        "        names = {a + str(c + 1): (r, c) for r, a in enumerate('abcdefgh') for c in range(8)}\n"
        "        while (name := ask('Square, such as B3: ')) not in names or not self.board[names[name][0]][names[name][1]].is_covered():\n"
        "            print(TRY_AGAIN)\n"
        "        row, column = names[name]\n",
    ),
    "X and Y": ("Enter a row number", "X", "Enter a column number", "Y"),
    "a first board nine wide": (
        "print(self.draw(self.view()))",
        "print(self.draw([line + '-' * ('drew' not in vars(self)) for line in self.view()])); self.drew = 1",
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("name", GUESS_GAMES)
def test_a_guess_game_in_another_dialect_is_sound(name, tmp_path):
    plant(GUESS_GAMES[name], tmp_path)
    checks = check(tmp_path)[1]
    assert having("pass", checks) | {"wording"} == set(checks), checks


@pytest.mark.slow
def test_a_guess_game_in_its_own_words_is_played_by_its_hint_if_no_seed_fixes_it(tmp_path):
    dice = "import _random\nrandrange = lambda n, dice=_random.Random(): int(dice.random() * n)"
    plant((*GUESS_GAMES["X and Y"], "from random import randrange", dice), tmp_path)
    checks = check(tmp_path, "--only", "marks-mine,win")[1]
    assert having("pass", checks) == {"marks-mine", "win"}, checks


@pytest.mark.slow
def test_a_pause_after_each_move_is_no_part_of_the_next(dialect_of):
    pause = "            dig(square)\n            draw()\n            input('Press Enter. ')\n"
    dialect = dialect_of(("            dig(square)\n", pause))
    assert typed(dialect, dialect.open, (1, 4)) == ["1 4"]
    assert [line.prompt for line in dialect.asides] == ["Press Enter."]


@pytest.mark.slow
def test_a_flag_that_loses_on_a_safe_square_is_no_fault(tmp_path):
    loses = ("        elif is_flag:\n", '        elif is_flag and square not in mines:\n            return "Bang."\n        elif is_flag:\n')  # fmt: skip
    (tmp_path / "game.py").write_text(edited(GAME, loses))
    checks = check(tmp_path, "--rules", "flag")[1]
    assert having("pass", checks) == set(checks) - {"end-of-input"}, checks


def test_a_win_in_large_letters_is_a_win(tmp_path):
    (tmp_path / "game.py").write_text(
        edited(GAME, ('"Well played."', r'r"\ /\ /" + "\n" + r" \/\/"'))
    )
    assert check(tmp_path, "--rules", "flag", "--only", "win")[1]["win"]["status"] == "pass"


# ---- Being told ----


def options(told):
    return [f"--{name}={text}" for name, text in told.items()]


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "game.py").write_text(edited(GAME, SECRET))
    return tmp_path / "game.py", "--rules", "flag"


@pytest.mark.slow
def test_it_shows_the_prompts_and_a_command_to_complete(secret):
    checks = check(*secret)[1]
    evidence = checks["digits"]["evidence"]
    assert (having("pass", checks), "Password:" in evidence) == (set(), True), checks
    command = shlex.split(evidence.splitlines()[-1])[4:]
    (marks,) = submissions(*command, *options(TOLD))[1]
    assert having("pass", by_id(marks)) == set(checks) - {"end-of-input"}, marks


@pytest.mark.slow
@pytest.mark.parametrize(
    "wrong",
    [
        {"start": "open up"},
        {"open": "shovel {column},{row}"},
        {"open": TOLD["flag"]},
        {"flag": TOLD["open"]},
        {"flag": "pole {COLUMN}{row:02}"},
        {"first": "{row}|{column}"},
    ],
)
def test_a_wrong_telling_never_fails_a_check(secret, wrong):
    checks = check(*secret, *options(TOLD | wrong))[1]
    assert having("fail", checks) | having("absent", checks) <= {"end-of-input"}, checks
    assert "flag" in having("unknown", checks)


@pytest.mark.parametrize("form", ["{row}", "{row} {colum}", "{row} {column", "{ROW:02} {column}"])
def test_a_form_that_cannot_be_filled_in_is_refused(form):
    assert_refused(minekit("check", "minesweeper.py", "--open", form), "--open")


@pytest.mark.slow
def test_decide_keeps_a_telling_for_every_later_marking(tmp_path):
    school = School(tmp_path).fill({"ekbo_2_52_game.py": edited(GAME, SECRET)})
    school.check("--rules", "flag")
    assert school.grades()[1] == ""
    school.decide("2", *options(TOLD))
    assert school.check("--rules", "flag")[0] == ["2"]
    assert school.grades()[1] == "11"
    assert school.check("--rules", "flag")[0] == []
