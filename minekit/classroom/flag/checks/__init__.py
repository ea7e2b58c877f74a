"""The checks of the flag game, in the order of a report."""

from minekit.classroom.flag.checks import board, invalid_input, outcomes, replay, squares

CHECKS = [
    board.starts,
    board.mine_count,
    board.random_placement,
    squares.digits,
    squares.flood,
    squares.flag_,
    outcomes.win,
    outcomes.no_early_win,
    outcomes.lose,
    invalid_input.invalid_input,
    replay.replay,
    invalid_input.end_of_input,
]
