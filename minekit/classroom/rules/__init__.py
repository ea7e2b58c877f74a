"""What a teacher has set."""
