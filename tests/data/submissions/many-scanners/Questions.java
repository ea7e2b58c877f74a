import java.util.Scanner;

public class Questions {
    public static boolean yesOrNo(String question) {
        Scanner letters = new Scanner(System.in);
        System.out.println(question);
        while (letters.hasNextLine()) {
            String reply = letters.nextLine();
            if (reply.equals("y") || reply.equals("n")) {
                return reply.equals("y");
            }
            System.out.println("That is not valid, try again.");
        }
        System.exit(0);
        return false;
    }

    public static int number(String question) {
        Scanner numbers = new Scanner(System.in);
        System.out.println(question);
        while (numbers.hasNextLine()) {
            String reply = numbers.nextLine();
            if (reply.length() == 1 && "12345678".contains(reply)) {
                return Integer.parseInt(reply);
            }
            System.out.println("That is not valid, try again.");
        }
        System.exit(0);
        return 0;
    }
}
