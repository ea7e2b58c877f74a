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
from .rules import PROGRAMS, sources_of
from .running import Dialogue, Java, Python

# The checks that a fault may belong to, by what the referee was doing when it saw the fault...
MOVES = "digits win no-early-win lose"
BY_ACTIVITY = {
    "greet": "starts",
    "setting": "starts size-prompt mines-prompt",
    "begin": "starts replay",
    "hint": "hint",
    "right": f"marks-mine {MOVES}",
    "open": f"flood {MOVES}",
    "flag": "flag unflag no-early-win",
    "wrong": "lose",
    "lose": "lose",
    "use_two_chances": "three-chances",
    "use_three_chances": "three-chances",
    "bad_input": "invalid-input",
    "fumble": "invalid-input",
    "leave": "quit",
    "declining": "quit",
    "typist": "end-of-input invalid-input",
    "try_open_cases": "end-of-input invalid-input",
    "end_input_at_replay": "end-of-input",
}
# ...and by the words of its complaint
BY_COMPLAINT = {
    "] in place of [": "wording",
    "the total": "wording",
    "mines left": "counter",
    "mines in place of": "mine-count",
    "the hint shows": "mine-count",
    "a board does not have": "board-size size-prompt",
    "numbers": "digits",
    "never": "random-placement",
    "the last answer": "replay",
}


class Verdict(NamedTuple):
    result: str
    why: str = ""

    @property
    def checks(self):
        """The checks that a slip of behaviour may be told under."""
        doing, _, complaint = self.why.partition(", seed ")
        named = [BY_ACTIVITY.get(name, "") for name in doing.split(" > ")]
        named += [checks for words, checks in BY_COMPLAINT.items() if words in complaint]
        return set(" ".join(named).split())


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
                return f"{' > '.join(dialogue.doing)}, seed {seed}: {dialogue.fault}", screens
        return None, screens


def verdicts(slips):
    with Java() as java:
        for folder in PROGRAMS:
            own = [slip for slip in slips if slip.folder == folder]
            if own:
                oracle = Oracle(folder, java if own[0].file.endswith(".java") else Python())
                yield from ((slip, oracle.judge(slip)) for slip in own)


def first_difference(sound, faulty):
    for old, new in zip(sound, faulty, strict=False):
        if old != new:
            return f"{new.text!r} in place of {old.text!r}"
    return "one run is longer"
