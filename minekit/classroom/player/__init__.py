"""Learning how a program is played, proving it, and playing it in squares and moves."""
