/** One square of the board. Its Python twin is mine.py. */
public class Mine {
    public static final char COVERED = '-';
    public static final char MINE = 'B';

    boolean hasMine = false;
    char display = COVERED; // '-' until guessed, then a digit or 'B'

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
}
