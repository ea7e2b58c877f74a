"""Finding the small edit that puts a fault right. design/mends.md describes the method."""
