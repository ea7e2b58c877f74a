"""Whether a move that was not found is one that the program lacks, or is only hard to find."""

from minekit.classroom.dialect.dialect import Flag
from minekit.classroom.dialect.game import new_game
from minekit.classroom.dialect.learning import learn, speaks_of_flags
from minekit.classroom.dialect.moves import action_words
from minekit.classroom.dialect.obstacles import not_understood
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.reading.offers import LITERAL, compared_in
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import END_WORDS, FLAGS, QUIT, UNFLAG
from minekit.classroom.results.result import Told

A_COMMAND = r"^([^\W\d_]{2,}|[urd])$"  # a word, or the first letter of undo, remove or delete


def flag_of(subject: Subject) -> Flag | None:
    """Give None only if it surely has no flags. Raises NotUnderstood if it may have some."""
    dialect, name = learn(subject), subject.rules.flag_name
    has_actions = action_words(dialect.open)
    is_spoken_of = speaks_of_flags(subject) or says(FLAGS, _sentences(subject))
    was_told = subject.told._replace(program=None, start=None) != Told()
    if dialect.flag or not (has_actions or is_spoken_of or was_told or subject.rules.has_a_hint):
        return dialect.flag
    text = f"no way {name} was found"
    if subject.told.flag:
        text = f"the way that it was told {name} did not do that"
    raise not_understood(subject, new_game(subject, dialect, 0).step, text, "flag")


def may_lift_a_flag(subject: Subject) -> bool:
    """It may if its source compares an answer with a word whose meaning was not learnt."""
    dialect = learn(subject)
    if dialect.is_assigned:
        return False
    assert dialect.flag
    lines = dialect.set_up + dialect.first + dialect.open + dialect.flag.move
    known = [*action_words(lines), *END_WORDS, dialect.drawing.covered, dialect.flag.symbol]
    others = set(map(str.lower, compared_in(subject.build.source))) - set(map(str.lower, known))
    commands = [word for word in others if says(A_COMMAND, word) and not says(QUIT, word)]
    return not subject.build.source or bool(commands) or says(UNFLAG, _sentences(subject))


def _sentences(subject: Subject) -> str:
    """Give those of its source, since a page of help that was never opened may explain a move."""
    return "\n".join(text for _, text in LITERAL.findall(subject.build.source) if " " in text)
