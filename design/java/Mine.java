/** One square of the board. Its Python twin is mine.py. */
public class Mine {
    public static final char COVERED = '-';
    public static final char MINE = 'B';

    private boolean hasMine = false;
    private char display = COVERED; // '-' until guessed, then a digit or 'B'

    @Override
    public String toString() {
        return "<Mine hasMine=" + hasMine + " display='" + display + "'>";
    }

    public boolean isCovered() {
        return display == COVERED;
    }

    public void uncover(int adjacentMines) {
        if (hasMine) {
            display = MINE;
        } else {
            display = (char) ('0' + adjacentMines);
        }
    }

    // The port needs none of these, since Python has no private fields.

    public boolean hasMine() {
        return hasMine;
    }

    public void setMine() {
        hasMine = true;
    }

    public char getDisplay() {
        return display;
    }

    public void setDisplay(char display) {
        this.display = display;
    }
}
