"""Starting another program and talking to it."""
