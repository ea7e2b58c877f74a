"""What one program's prompts mean. Their words propose, and where they leave it open, trials do."""

from dataclasses import dataclass, field, replace

from minekit.classroom.common import FEWEST_LINES, LETTERS
from minekit.classroom.evidence import breakdown
from minekit.classroom.reading.drawing import Drawing, View
from minekit.classroom.reading.endings import verdicts_in
from minekit.classroom.reading.finding import learn_drawing
from minekit.classroom.reading.numbering import Numbering
from minekit.classroom.reading.prompts import (
    COMPLAINT,
    ROW,
    Kind,
    Prompt,
    Y,
    read_prompt,
    read_question,
)
from minekit.classroom.reading.text import messages_in, prompt_of, says, without_figures
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running.steps import Step
from minekit.messages import quoted

COORDINATES = (Kind.ROW, Kind.COLUMN, Kind.SQUARE)
MOVE = (*COORDINATES, Kind.MINE)
NO_QUESTIONS = (*COORDINATES, Kind.PAUSE, Kind.NAME)
ANSWERS = [("y", "n"), ("yes", "no"), ("Y", "N"), ("1", "2"), ("1", "0"), ("true", "false")]


@dataclass
class Dialect:
    drawing: Drawing | None = None
    numbering: Numbering = field(default_factory=lambda: Numbering(0))
    _meanings: dict[tuple[str, Kind | None], Prompt] = field(default_factory=dict)

    def views_in(self, text: str) -> list[View]:
        self.drawing = self.drawing or learn_drawing(text)
        return self.drawing.views_in(text) if self.drawing else []

    def meaning(self, step: Step, asked: Prompt | None, in_doubt: bool) -> Prompt:
        """The prompt at which a step waits, after an answer to `asked`."""
        said, words = read_prompt(step.text), prompt_of(step.text)
        key = words, said.kind if said else None
        if known := self._meanings.get(key):
            return known
        # A complaint may name rows, hints or anything. It may share a line with its prompt, or not
        # repeat it at all. So only a prompt that is known shows that the program has moved on.
        for (text, _), prompt in self._meanings.items():
            if text and words.endswith(text) and (in_doubt or text != words):
                return prompt
        is_unclear = not said or said.kind is Kind.QUESTION
        complains = not step.text.strip() or (is_unclear and says(COMPLAINT, step.text))
        if asked and (complains or (in_doubt and not (said and said.kind is Kind.PAUSE))):
            return asked
        prompt = self._meanings[key] = self._learn(step, said, asked)
        return prompt

    def has(self, kind: Kind) -> bool:
        return any(prompt.kind is kind for prompt in self._meanings.values())

    @property
    def says_row(self) -> bool:
        rows = [prompt.text for prompt in self._meanings.values() if prompt.kind is Kind.ROW]
        return not rows or says(ROW, rows[0]) or not says(Y, rows[0])

    @property
    def is_crossed(self) -> bool:
        rows = [prompt.text for prompt in self._meanings.values() if prompt.kind is Kind.ROW]
        return self.numbering.column_first and any(says(ROW, text) for text in rows)

    def revise(self, old: Prompt, new: Prompt) -> None:
        self._meanings = {key: new if p == old else p for key, p in self._meanings.items()}

    def _learn(self, step: Step, said: Prompt | None, asked: Prompt | None) -> Prompt:
        text, can_try = (
            said.text if said else (messages_in(step.text) or ("",))[-1],
            step.stage.repeats,
        )
        # With no question mark, a question may have been taken for anything, or for nothing.
        question = read_question(text, text, "", "")
        if (
            can_try
            and question
            and _is_unexplained(step, said)
            and _answers_by_trial(step, question)
        ):
            said = question
        if said and said.kind in NO_QUESTIONS:
            return said
        if not said and (kind := _coordinate_by_trial(step, asked, can_try)):
            return Prompt(kind, text)
        answers = _answers_by_trial(step, said) if can_try else None
        yes, no = answers or (((said.yes or "y"), (said.no or "n")) if said else ("", ""))
        if not yes:
            raise Undetermined(f"its prompt {quoted(text)} was not understood")
        if said and said.kind is not Kind.QUESTION:
            return replace(said, yes=yes, no=no)
        unknown = Prompt(Kind.QUESTION, text, yes, no)
        return replace(unknown, kind=self._kind_by_place(step, unknown, asked))

    def _kind_by_place(self, step: Step, prompt: Prompt, asked: Prompt | None) -> Kind:
        if not self.drawing:
            return Kind.PLAY
        if asked and asked.kind in COORDINATES:
            return Kind.MINE
        if step.stage.repeats and not any(verdicts_in(step.text, plainly=True)):
            yes, no = (self.views_in(step.type(answer).text) for answer in (prompt.yes, prompt.no))
            if yes and yes[0] and yes[:1] != no[:1] and step.type(prompt.no).waits:
                return Kind.HINT
        return Kind.PLAY


def _moves_on(step: Step, line: str) -> bool:
    after = step.type(line)
    if not after.waits:
        return not (breakdown(after) or "").startswith("it crashes")
    is_asked_again = prompt_of(after.text).endswith(prompt_of(step.text))
    return bool(after.text.strip()) and not (
        is_asked_again and after.text.count("\n") < FEWEST_LINES
    )


def _is_unexplained(step: Step, said: Prompt | None) -> bool:
    if said and said.kind in COORDINATES:
        return not any(_moves_on(step, line) for line in ("4", "d", "3 4", "3,4"))
    return not said


def _is_like_junk(step: Step, line: str) -> bool:
    """Whether the answer gets what nonsense gets."""
    after, junk = step.type(line).text, step.type(LETTERS).text
    return without_figures(after) == without_figures(junk.replace(LETTERS, line))


def _answers_by_trial(step: Step, said: Prompt | None) -> tuple[str, str] | None:
    if said and said.yes and _moves_on(step, said.yes) and not _is_like_junk(step, said.yes):
        return said.yes, said.no
    pairs = [(said.yes, said.no)] if said and said.yes else []
    taken = []
    for pair in dict.fromkeys(pairs + ANSWERS):
        if all(_moves_on(step, answer) for answer in pair):
            if step.type(pair[0]).text != step.type(pair[1]).text or pair in pairs:
                return pair
            taken.append(pair)
    return taken[0] if taken else None


def _coordinate_by_trial(step: Step, asked: Prompt | None, can_try: bool) -> Kind | None:
    """A prompt for a number takes several numbers alike, and no yes or no."""
    after_a_row = asked is not None and asked.kind is Kind.ROW
    if not can_try:
        return Kind.COLUMN if after_a_row else None

    def takes(*lines: str) -> bool:
        return all(_moves_on(step, line) and not _is_like_junk(step, line) for line in lines)

    if (asked and asked.kind in (Kind.COLUMN, Kind.SQUARE)) or takes("y") or takes("yes"):
        return None
    if takes("3", "4"):
        return Kind.COLUMN if after_a_row else Kind.ROW
    return Kind.SQUARE if takes("3 4") else None
