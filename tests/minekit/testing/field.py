"""A board that is nothing like ours, and how the property kit reaches it."""

import random

from minekit.testing import board_invariants


class Field:
    def __init__(self, height, width, count):
        self.height, self.width, self.count = height, width, count
        self.dug = set()
        self.bombs = self.scatter(self.places())

    def places(self):
        return [(r, c) for r in range(self.height) for c in range(self.width)]

    def scatter(self, places):
        return random.sample(places, self.count)

    def near(self, r, c):
        steps = [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
        return [(y, x) for y, x in steps if 0 <= y < self.height and 0 <= x < self.width]

    def number(self, r, c):
        return len([place for place in self.near(r, c) if place in self.bombs])

    def spread(self, r, c):
        return [] if self.number(r, c) else self.near(r, c)

    def dig(self, r, c):
        self.dug.add((r, c))
        for place in self.spread(r, c):
            if place not in self.dug:
                self.dig(*place)


def adapter(kind=Field, **changes):
    return {
        "make": kind,
        "mines": lambda field: field.bombs,
        "digit": kind.number,
        "open": kind.dig,
        "opened": lambda field: field.dug,
        **changes,
    }


def failing(**functions):
    stories = {}
    for invariant in board_invariants(**functions):
        try:
            invariant()
        except AssertionError as error:
            stories[invariant.__name__] = str(error)
    return stories
