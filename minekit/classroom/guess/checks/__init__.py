"""The checks of the guess game, in the order of a report."""

from minekit.classroom.guess.checks import (
    board,
    digits,
    endings,
    hint,
    invalid_input,
    moves,
    wording,
)

CHECKS = [
    board.starts,
    board.board_size,
    board.mine_count,
    board.random_placement,
    hint.hint,
    digits.digits,
    moves.marks_mine,
    moves.win,
    moves.no_early_win,
    moves.lose,
    invalid_input.invalid_input,
    endings.replay,
    endings.quit_,
    wording.wording,
    endings.end_of_input,
]
