"""Board, position, save and records files, to and from plain values."""
