class Mine:
    """One square on the board."""

    def __init__(self):
        self.character = "-"
        self.is_mine = False

    def is_guessed(self):
        return self.character != "-"

    def show(self, hint):
        if hint and self.is_mine:
            return "B"
        return self.character
