"""What was found, the ledger of what the teacher decided, and the grades that these give."""
