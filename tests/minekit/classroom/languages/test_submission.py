"""What a built program tells of its source."""

import pytest

from minekit.classroom.languages.submission import Build


@pytest.mark.parametrize(("number", "line"), [(0, ""), (1, "first"), (2, "last"), (3, "")])
def test_a_place_outside_the_file_quotes_no_line(number, line):
    assert Build(texts={"game.py": "first\n    last"}).line_at(f"game.py:{number}") == line
