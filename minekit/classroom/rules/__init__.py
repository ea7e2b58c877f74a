"""What a teacher has set, and all that differs between the two games."""
