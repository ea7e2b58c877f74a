"""Describing a failure so that a student can repeat it."""

from boardgame import Square
from minekit.classroom.guess.game import BROKEN, Game, Outcome
from minekit.classroom.reading.boards import is_drawing
from minekit.classroom.verdicts import Failed

LAUNCHER_FRAMES = ("minekit.Launcher", "reflect.", "runpy", "python_launcher")


def visible(text: str) -> str:
    """In quotes, with spaces as middle dots and other white space spelt out."""
    return '"' + text.replace(" ", "\u00b7").replace("\t", "\\t").replace("\n", "\\n") + '"'


def name_of(square: Square) -> str:
    return f"row {square[0] + 1}, column {square[1] + 1}"


def failure(
    game: Game, expected: str, actual: str | Outcome, square: Square | None = None
) -> Failed:
    lines = [
        f"expected: {expected}",
        f"actual:   {actual if isinstance(actual, str) else actual.value}",
    ]
    if square:
        lines.insert(0, f"square:   {name_of(square)} (counted from 1 at the top left)")
    typed = [
        exchange.typed or "(empty)" for exchange in game.exchanges if exchange.typed is not None
    ]
    lines.append(f"typed:    {' | '.join(typed) or '(nothing)'}")
    if game.seed is not None:
        lines.append(f"seed:     {game.seed}")
    lines += _boards(game, square)
    if words := last_words(game, 8 if actual in BROKEN else 3):
        lines += ["its last words:", *(f"  {line}" for line in words)]
    return Failed("\n".join(lines))


def last_words(game: Game, most: int) -> list[str]:
    lines = game.exchanges[-1].text.split("\n")
    words = [line[:200] for line in lines if not is_drawing(line)]
    return [line for line in words if not any(frame in line for frame in LAUNCHER_FRAMES)][-most:]


def _boards(game: Game, marked: Square | None) -> list[str]:
    """The mines beside the program's last board, with the offending square in brackets."""
    if not game.first_board:
        return []
    rows, columns = (n + 1 for n in game.squares()[-1])

    def draw(row: int, cells: dict[Square, str]) -> str:
        forms = ["[{}]" if (row, c) == marked else " {} " for c in range(columns)]
        return "".join(form.format(cells.get((row, c), "-")) for c, form in enumerate(forms))

    mines = dict.fromkeys(game.mines, "B")
    if not mines:
        return (
            ["its last board:", *(draw(row, game.view) for row in range(rows))] if game.view else []
        )
    title = "the mines:".ljust(3 * columns + 4) + "its last board:"
    return [
        title,
        *(f"{draw(row, mines)}    {draw(row, game.view)}".rstrip() for row in range(rows)),
    ]
