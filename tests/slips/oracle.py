"""Decides what a slip changes, with no code from the marker.

A referee plays whole games with the sound program and with the slip, on the same seeds. It types
the same lines for as long as both print the same, and holds both to the assignment.

- "compile": the slip does not compile.
- "behaviour": it breaks a rule or a required message, or crashes or hangs, even at end of input.
- "words": it prints something else, and is still a right game. Its boards may be other ones.
- "nothing": it prints the same.
"""

from typing import NamedTuple

from . import flag, guess
from .rules import sources_of
from .running import Dialogue


class Verdict(NamedTuple):
    result: str
    why: str = ""


class Oracle:
    """Judges the slips of one sound program. The runner is a `Python` or a `Java`."""

    def __init__(self, folder, runner):
        self.runner = runner
        self.flag_game = folder.name.startswith("flag")
        assert runner.load(sources_of(folder)), f"{folder.name} does not compile"
        self.layouts = self.survey() if self.flag_game else None
        fault, self.screens = self.play(self.layouts)
        assert not fault, f"{folder.name} is not sound: {fault}"

    def judge(self, slip):
        if not self.runner.load(slip.sources()):
            return Verdict("compile")
        fault, screens = self.play(self.layouts)
        if fault and self.flag_game:
            fault = self.fault_on_its_own_boards(fault)
        if fault:
            return Verdict("behaviour", fault)
        if screens != self.screens:
            return Verdict("words", first_difference(self.screens, screens))
        return Verdict("nothing")

    def fault_on_its_own_boards(self, fault):
        """A slip may only have moved the mines."""
        layouts = self.survey()
        return self.play(layouts)[0] if layouts and layouts != self.layouts else fault

    def run(self, seed, player):
        dialogue = Dialogue(player)
        self.runner.run(seed, dialogue)
        return dialogue

    def survey(self):
        """The mines of each game of each run of the flag game, or None if they are not shown."""
        layouts = [[] for _ in flag.RUNS]
        for seed, (_, games) in enumerate(flag.RUNS):
            if self.run(seed, flag.survey(games, layouts[seed])).fault:
                return None
        return layouts

    def players(self, layouts):
        if not self.flag_game:
            return guess.players()
        runs = [(seed, flag.play(*run, layouts[seed])) for seed, run in enumerate(flag.RUNS)]
        return runs + flag.typists()

    def play(self, layouts):
        """The first fault, if any, and every screen until then."""
        screens = []
        for seed, player in self.players(layouts):
            dialogue = self.run(seed, player)
            screens += dialogue.screens
            if dialogue.fault:
                return f"{player.__name__}, seed {seed}: {dialogue.fault}", screens
        return None, screens


def first_difference(sound, faulty):
    for old, new in zip(sound, faulty, strict=False):
        if old != new:
            return f"{new.text!r} in place of {old.text!r}"
    return "one run is longer"
