"""What a class inherits counts as its own."""

from tests.minekit.classroom.checking import check, having

INHERITED = """
class Square:
    def __init__(self):
        self.shown = "-"
class Mine(Square):
    pass
class Game:
    def run(self):
        pass
class Boardgame(Game):
    pass
class Minesweeper:
    def main(self):
        Boardgame().run()
Minesweeper().main()
"""


def test_a_python_class_may_inherit_its_method_and_its_field(tmp_path):
    (tmp_path / "game.py").write_text(INHERITED)
    checks = check(tmp_path, "--assignment", "guess", "--only", "classes,display-char")[1]
    assert having("pass", checks) == {"classes", "display-char"}
