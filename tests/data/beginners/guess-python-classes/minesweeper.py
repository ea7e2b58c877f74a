from boardgame import Boardgame


class Minesweeper:
    def main(self):
        game = Boardgame()
        try:
            game.run()
        except EOFError:
            print()


if __name__ == "__main__":
    Minesweeper().main()
