"""Building another program, starting it and talking to it."""
