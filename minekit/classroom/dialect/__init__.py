"""Learning how a program is played: what to type, and where each square is drawn."""
