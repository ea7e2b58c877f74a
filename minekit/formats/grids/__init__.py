"""Finding a grid in a text, for boards and positions alike.

A reading must account for every line and every cell. Where two remain, the text is refused.
"""
