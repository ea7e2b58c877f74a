"""What was found and what the teacher decided, as values and as files; and the scores they give."""
