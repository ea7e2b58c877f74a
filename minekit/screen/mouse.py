"""From presses and releases to what the hand meant."""

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from boardgame import Square

LEFT, MIDDLE, RIGHT = 1, 2, 3
OPEN, FLAG, CHORD = "open", "flag", "chord"
SIDE_BUTTONS = 128  # the first of their codes


class Gesture:
    """It acts once, when a button is let go on the square where it was pressed."""

    def __init__(self) -> None:
        self._held: set[int] = set()
        self.square: Square | None = None
        self.intent = OPEN

    def press(self, event: events.MouseDown, square: Square | None) -> None:
        self._held.add(event.button)
        self.square = square
        if len(self._held) > 1 or event.button == MIDDLE or event.shift:
            self.intent = CHORD
        else:
            self.intent = FLAG if event.button == RIGHT or event.ctrl else OPEN

    def release(self, button: int, square: Square | None) -> Square | None:
        """Give the square to act on, if any."""
        self._held.discard(button)
        pressed, self.square = self.square, None
        return square if square == pressed else None

    def cancel(self) -> None:
        self._held.clear()
        self.square = None


_parse = XTermParser.parse_mouse_code


def _parse_without_side_buttons(parser: XTermParser, code: str) -> Message | None:
    button = code.removeprefix("\x1b[<").partition(";")[0]
    return None if button.isdecimal() and int(button) >= SIDE_BUTTONS else _parse(parser, code)


def ignore_side_buttons() -> None:
    """Textual reports Back as the left button, so only its parser can tell them apart."""
    XTermParser.parse_mouse_code = _parse_without_side_buttons  # type: ignore[method-assign, assignment]
