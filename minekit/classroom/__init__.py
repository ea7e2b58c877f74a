"""Playing, marking and comparing other people's programs. design/design.md lists its parts."""
