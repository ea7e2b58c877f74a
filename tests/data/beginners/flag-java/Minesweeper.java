import java.util.Scanner;

public class Minesweeper {
    static Scanner input = new Scanner(System.in);
    static Grid grid;
    static int mines;
    // the last move that was typed
    static int row;
    static int col;
    static String action;

    public static void main(String[] args) {
        String replay = "Y";
        while (replay.equals("Y")) {
            int size = readNumber("Enter the size of the grid (10 to 30): ");
            mines = readNumber("Enter the number of mines (10 to 30): ");
            grid = new Grid(size, mines);
            System.out.println("x is the column and y is the row.");
            boolean won = openGrid() && play();
            grid.print(true);
            if (won) {
                replay = readLine("Congratulations! You win! Do you want to replay (Y/N)? ");
            } else {
                replay = readLine("Sorry, you lose! Do you want to replay (Y/N)? ");
            }
        }
        System.out.println("Goodbye!");
    }

    static boolean openGrid() {
        grid.print(false);
        System.out.println("There are a total of " + mines + " mines. You have 3 chances to open the grid.");
        int chances = 3;
        while (chances > 0) {
            readMove("Enter the coordinates of a cell (x,y) to start: ", false);
            if (!grid.mine[row][col]) {
                grid.uncover(row, col);
                return true;
            }
            chances--;
            System.out.println("That was a mine. Chances left: " + chances);
        }
        return false;
    }

    static boolean play() {
        while (grid.opened < grid.size * grid.size - mines) {
            grid.print(false);
            printMinesLeft();
            readMove("Enter the coordinates of a cell (x,y) and 'F' to place a flag on a mine, "
                    + "or the coordinates and 'C' to clear up / check the adjacent cells: ", true);
            if (grid.open[row][col]) {
                System.out.println("That cell is already open.");
            } else if (action.equals("F")) {
                if (grid.flag[row][col] || grid.flags < mines) {
                    grid.toggleFlag(row, col);
                } else {
                    System.out.println("You have no more flags.");
                }
            } else if (grid.flag[row][col]) {
                System.out.println("Take the flag off first.");
            } else if (grid.mine[row][col]) {
                return false;
            } else {
                grid.uncover(row, col);
            }
        }
        return true;
    }

    static void printMinesLeft() {
        int left = mines - grid.flags;
        if (grid.flags == 0) {
            System.out.println("There are " + left + " mines left.");
        } else if (grid.flags == 1) {
            System.out.println("You have uncovered 1 mine, and there are " + left + " mines left.");
        } else {
            System.out.println("You have uncovered " + grid.flags + " mines, and there are " + left + " mines left.");
        }
    }

    static void readMove(String prompt, boolean needsLetter) {
        while (true) {
            String[] parts = readLine(prompt).split("[, ]+");
            int wanted = needsLetter ? 3 : 2;
            if (parts.length == wanted) {
                col = toNumber(parts[0]) - 1;
                row = toNumber(parts[1]) - 1;
                action = needsLetter ? parts[2] : "C";
                if (grid.inside(row, col) && (action.equals("F") || action.equals("C"))) {
                    return;
                }
            }
            System.out.println("Invalid input, try again.");
        }
    }

    static int readNumber(String prompt) {
        int number = toNumber(readLine(prompt));
        while (number < 10 || number > 30) {
            System.out.println("Invalid input, try again.");
            number = toNumber(readLine(prompt));
        }
        return number;
    }

    static int toNumber(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    static String readLine(String prompt) {
        System.out.print(prompt);
        if (!input.hasNextLine()) {
            System.out.println();
            System.exit(0);
        }
        return input.nextLine().trim().toUpperCase();
    }
}
