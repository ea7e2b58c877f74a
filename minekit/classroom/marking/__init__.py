"""From a class to its results: who is played, in which process, and what is kept."""
