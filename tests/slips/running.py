"""Runs programs cheaply, with seeded randomness and a budget of loop turns between reads.

A player is a generator. It yields each line to type, or None to end the input, and is sent the
Screen that follows. Its first yield types nothing and gets the opening Screen.
"""

import ast
import builtins
import functools
import io
import random
import re
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

BUDGET = 100_000


class Screen(NamedTuple):
    state: str  # "read", "exit", "hang", or "crash" and the exception
    text: str


class Broken(Exception):
    """A player saw a rule broken."""


class Stop(BaseException):
    """Ends a Python program from outside."""


class Dialogue:
    """One run: passes screens to a player, and keeps them and the player's complaint."""

    def __init__(self, player):
        self.player = player
        self.screens = []
        self.fault = None
        self.over = False
        self.doing = []  # the player's functions that typed the last line, from the outermost in
        next(player)

    def answer(self, state, text):
        """The line to type, "" for the end of input, or NUL when the player has finished."""
        if not self.over:
            self.screens.append(Screen(state, text))
            self.doing = names_in(self.player)
            try:
                if state not in ("read", "exit"):
                    raise Broken(state)
                line = self.player.send(self.screens[-1])
                return "" if line is None else line + "\n"
            except Broken as broken:
                self.fault = str(broken)
            except StopIteration:
                pass
        self.over = True
        return "\0"


def names_in(generator):
    return [generator.__name__, *names_in(generator.gi_yieldfrom)] if generator else []


class Python:
    """Runs a Python program inside this process."""

    def load(self, sources):
        try:
            self.code = {name[:-3]: with_ticks(name, text) for name, text in sources.items()}
        except SyntaxError:
            return False
        return True

    def run(self, seed, dialogue):
        PythonRun(self.code, seed, dialogue).run()


def with_ticks(name, text):
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While):
            node.body[:0] = ast.parse("__tick__()").body
    return compile(tree, name, "exec")


class PythonRun:
    def __init__(self, code, seed, dialogue):
        self.code = code
        self.dialogue = dialogue
        self.turns = 0
        self.ended = False
        self.printed = io.StringIO()
        self.modules = {"random": random.Random(seed)}
        self.builtins = vars(builtins) | {
            "print": functools.partial(print, file=self.printed),
            "input": self.input,
            "__import__": self.load,
            "__tick__": self.tick,
        }

    def tick(self):
        self.turns += 1
        if self.turns > BUDGET:
            raise Stop("hang")

    def load(self, name, *details):
        if name in self.code and name not in self.modules:
            self.modules[name] = type(builtins)(name)
            vars(self.modules[name])["__builtins__"] = self.builtins
            exec(self.code[name], vars(self.modules[name]))
        return self.modules.get(name) or __import__(name, *details)

    def show(self, state):
        text = self.printed.getvalue()
        self.printed.seek(0)
        self.printed.truncate()
        return self.dialogue.answer(state, text)

    def input(self, prompt=""):
        self.printed.write(str(prompt))
        line = "" if self.ended else self.read()
        if not line:
            self.ended = True
            raise EOFError
        return line[:-1]

    def read(self):
        self.turns = 0
        try:
            line = self.show("read")
        except Exception as error:  # the player's own error is no crash of the program
            raise SystemError from error
        if line == "\0":
            raise Stop("exit")
        return line

    def run(self):
        state = "exit"
        try:
            exec(self.code["minesweeper"], {"__name__": "__main__", "__builtins__": self.builtins})
        except SystemError:
            raise
        except SystemExit:
            pass
        except Stop as stop:
            state = str(stop)
        except Exception as error:
            state = f"crash {type(error).__name__}"
        self.show(state)


class Java:
    """Runs Java programs in one JVM. Loops need braces, and the main class is Minesweeper."""

    def __enter__(self):
        self.folder = tempfile.TemporaryDirectory()
        source = Path(__file__).with_name("Host.java")
        subprocess.run(["javac", "-d", self.folder.name, source], check=True)
        options = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx512m"]
        command = ["java", *options, "-cp", self.folder.name, "Host", str(BUDGET)]
        self.host = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        return self

    def __exit__(self, *error):
        self.host.kill()
        self.host.communicate()
        self.folder.cleanup()

    def ask(self, *messages):
        for message in map(str.encode, messages):
            self.host.stdin.write(struct.pack(">i", len(message)) + message)
        self.host.stdin.flush()
        (length,) = struct.unpack(">i", self.host.stdout.read(4))
        return Screen(*self.host.stdout.read(length).decode().split("\n", 1))

    def load(self, sources):
        files = "\0".join(f"{name}\0{hosted(text)}" for name, text in sources.items())
        return self.ask("compile", files).state == "yes"

    def run(self, seed, dialogue):
        screen = self.ask("run", str(seed))
        while screen.state == "read":
            screen = self.ask(dialogue.answer(*screen))
        dialogue.answer(*screen)


def hosted(text):
    text = text.replace("new Random()", "Host.random()").replace("System.exit(", "Host.exit(")
    return re.sub(r"(?m)^ *(?:(?:for|while) \(.*\)|do)\s*\{", r"\g<0> Host.tick();", text)
