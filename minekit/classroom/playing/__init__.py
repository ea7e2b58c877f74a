"""Playing a program whose dialect is known: finding its mines, and making a script's moves."""
