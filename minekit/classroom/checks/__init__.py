"""The checks of both games, in the order of a report, and what each must have seen to pass."""

from dataclasses import dataclass, replace

from minekit.classroom.results.scheme import Item, Scheme
from minekit.classroom.rules.assignment import Assignment, built_in
from minekit.classroom.rules.terms import Rule, Situation


@dataclass(frozen=True)
class Check:
    rule: Rule
    description: str
    needs: tuple[Situation, ...] = ()  # or, with none, its trial says what it saw
    points: float = 1  # with none, it is advice
    is_assigned: bool = False  # only an assignment asks for it

    @property
    def id(self) -> str:
        return self.rule.value


def _check(rule: Rule, description: str, *needs: Situation, points: float = 1) -> Check:
    return Check(rule, description, needs, points)


def _assigned(rule: Rule, description: str, points: float = 1) -> Check:
    return Check(rule, description, points=points, is_assigned=True)


S = Situation
STARTS = _check(Rule.STARTS, "It compiles, starts and reaches a board.")
DIGITS = _check(
    Rule.DIGITS,
    "The square that was named shows the right digit, at edges and corners too.",
    *(S.INNER_SQUARE, S.EDGE_SQUARE, S.CORNER_SQUARE),
)
END_OF_INPUT = _check(
    Rule.END_OF_INPUT, "It stops without a trace or a loop when the input ends.", points=0
)
GUESS = [
    STARTS,
    _check(Rule.BOARD_SIZE, "The board has the assignment's rows and columns."),
    _check(Rule.MINE_COUNT, "Every board has the assignment's number of mines."),
    _check(Rule.RANDOM_PLACEMENT, "Boards differ, and any square can be a mine."),
    _check(
        Rule.HINT, "The hint shows the mines, and leaves nothing behind.", S.HINT, S.AFTER_A_HINT
    ),
    DIGITS,
    _check(Rule.MARKS_MINE, "A mine that is guessed is shown.", S.MINE_GUESSED),
    _check(Rule.WIN, "Guessing every mine wins.", S.WIN),
    _check(
        Rule.NO_EARLY_WIN,
        "All mines but one, a repeated guess, or safe guesses do not win.",
        *(S.WIN, S.ALL_BUT_ONE, S.SAFE_GUESSES, S.REPEATED_SQUARE, S.REPEATED_FLAG),
    ),
    _check(
        Rule.LOSE,
        "Both kinds of wrong guess lose, and no right one does.",
        *(S.MINE_OPENED, S.SAFE_SQUARE_GUESSED),
    ),
    _check(
        Rule.INVALID_INPUT,
        "Good answers are taken, and bad ones are asked again.",
        *(S.BAD_SET_UP, S.BAD_SQUARE, S.BAD_FLAG, S.BAD_ANSWER),
    ),
    _check(
        Rule.REPLAY,
        "Yes gives a clean new board, after a loss and after a win.",
        *(S.GAME_AFTER_A_LOSS, S.GAME_AFTER_A_WIN),
    ),
    _check(Rule.QUIT, "No ends the program.", S.NO_AT_THE_START, S.NO_AT_THE_END),
    _check(Rule.WORDING, "The messages and symbols are exactly the assignment's."),
    END_OF_INPUT,
    _assigned(Rule.CLASSES, "It has the three classes; main creates a game and runs it."),
    _assigned(Rule.GRID_OF_MINES, "The game holds a two-dimensional array of squares."),
    _assigned(Rule.DISPLAY_CHAR, "A square has a field for the character that it shows."),
    _assigned(Rule.NAMED_CONSTANT, "The number of mines is a named constant."),
    _assigned(Rule.USES_RANDOM, "It uses java.util.Random or, in Python, the random module."),
]
FLAG = [
    STARTS,
    _check(
        Rule.MINE_COUNT, "There are as many mines as were typed or stated, or as many each time."
    ),
    _check(Rule.RANDOM_PLACEMENT, "Boards differ, and no square is left out."),
    DIGITS,
    _check(
        Rule.FLOOD,
        "A zero opens its eight neighbours in turn, and nothing else.",
        *(S.NUMBER, S.FLOOD, S.FLOOD_ROUND_A_CORNER),
    ),
    _check(
        Rule.FLAG,
        "A flag can be set and removed, and changes no open square.",
        *(S.FLAG_ON_A_MINE, S.FLAG_ON_A_SAFE_SQUARE, S.FLAG_ON_AN_OPEN_SQUARE, S.UNFLAG),
    ),
    _check(
        Rule.WIN,
        "Clearing the board wins. Some assignments let a game ask for flags on the mines too.",
        *(S.WIN, S.WIN_BY_A_FLOOD),
    ),
    _check(
        Rule.NO_EARLY_WIN,
        "A repeated square or flag, wrong flags, or one safe square left does not win.",
        *(S.WIN, S.ALL_BUT_ONE, S.REPEATED_SQUARE, S.REPEATED_FLAG, S.WRONG_FLAGS, S.PASSING_FLAGS),
    ),
    _check(Rule.LOSE, "A mine loses, and no safe square does.", S.MINE_OPENED),
    _check(
        Rule.INVALID_INPUT,
        "Good moves are taken. Letters, an empty line and numbers off the board are refused.",
        *(S.BAD_SET_UP, S.BAD_SQUARE, S.BAD_FLAG),
    ),
    _check(
        Rule.REPLAY,
        "Yes gives a clean new board, and no ends it.",
        *(S.GAME_AFTER_A_LOSS, S.GAME_AFTER_A_WIN),
    ),
    END_OF_INPUT,
    _assigned(Rule.SIZE_PROMPT, "It asks for the size, and keeps to the assignment's range."),
    _assigned(Rule.MINES_PROMPT, "It asks for the mines, and keeps to the assignment's range."),
    _assigned(Rule.WORDING, "The messages are exactly the assignment's."),
    _assigned(Rule.CLASSES, "It has the assignment's classes."),
    _assigned(Rule.THREE_CHANCES, "Until a square is open, a mine costs one of three chances.", 0),
    _assigned(Rule.COUNTER, "It says how many mines are left, and each flag leaves one fewer.", 0),
]
# A beginner's one slip can break several rules. Of these, only the one on the right is reported.
RESTS_ON = {
    Rule.RANDOM_PLACEMENT: (Rule.MINE_COUNT,),
    Rule.FLOOD: (Rule.DIGITS,),
    Rule.MARKS_MINE: (Rule.DIGITS,),
    Rule.FLAG: (Rule.MINE_COUNT,),
    Rule.WIN: (Rule.FLOOD, Rule.FLAG, Rule.MARKS_MINE),
    Rule.NO_EARLY_WIN: (Rule.FLOOD, Rule.FLAG, Rule.MARKS_MINE),
    Rule.THREE_CHANCES: (Rule.MINE_COUNT, Rule.DIGITS, Rule.FLOOD, Rule.LOSE, Rule.WORDING),
    Rule.COUNTER: (Rule.MINE_COUNT, Rule.FLAG),
}
# A flood that goes wrong may open mines and hide them, so these rest on it, and on its digits.
AFTER_A_FLOOD = (Rule.MINE_COUNT, Rule.FLAG, Rule.WIN, Rule.NO_EARLY_WIN, Rule.LOSE)
CHECKS = {"guess": GUESS, "flag": FLAG}


def checks_of(assignment: Assignment) -> list[Check]:
    chosen = []
    for check in CHECKS[assignment.game]:
        is_asked = assignment.is_set or not check.is_assigned
        if check.rule is Rule.CLASSES and not any(assignment.classes.values()):
            is_asked = False
        if is_asked and check.id not in assignment.leave_out:
            chosen.append(replace(check, points=assignment.points.get(check.id, check.points)))
    return chosen


def scheme_of(assignment: Assignment, name: str) -> Scheme:
    items = [Item(each.id, each.description, each.points) for each in checks_of(assignment)]
    for item, points in assignment.by_hand.items():
        items.append(Item(item, "The teacher marks it.", points, is_by_hand=True))
    penalty = assignment.late_penalty
    if isinstance(penalty, str):
        penalty = round(sum(item.points for item in items) * float(penalty[:-1]) / 100, 6)
    return Scheme(tuple(items), penalty, name, _public_option(assignment))


def _public_option(assignment: Assignment) -> str:
    """Other words do not keep a game from being played under our rules, but another size does."""
    ours = built_in(assignment.game, is_set=True)
    if replace(assignment, leave_out=()).terms == ours.terms:
        return f"--assignment={ours.game}"
    return f"--rules={ours.game}" if assignment.spans == ours.spans else ""
