"""The web page on which a teacher finishes a class."""
