package lab4.game;

import java.util.*;

public class App
{
	static final int HOW_MANY = 10;
	static Scanner kb = new Scanner(System.in);
	static ArrayList<Integer> bombs = new ArrayList<>();
	static HashMap<Integer, String> known = new HashMap<>();

	public static void main(String[] args)
	{
		try
		{
			boolean go = agree("Ready to sweep some mines?");
			while (go)
			{
				game();
				go = agree("Another round?");
			}
		}
		catch (NoSuchElementException e)
		{
			System.out.println();
		}
		System.out.println("See you later.");
	}

	static void game()
	{
		ArrayList<Integer> spots = new ArrayList<>();
		for (int i = 0; i < 64; i++) spots.add(i);
		Collections.shuffle(spots, new Random());
		bombs = new ArrayList<>(spots.subList(0, HOW_MANY));
		known.clear();
		draw(false);
		while (!known.keySet().containsAll(bombs))
		{
			if (agree("Want to take a peek?")) draw(true);
			int x = coord("x");
			int y = coord("y");
			int spot = y * 8 + x;
			if (agree("Is there a bomb at (" + x + ", " + y + ")?") != bombs.contains(spot))
			{
				System.out.println("~~~ Mission failed ~~~");
				return;
			}
			int near = 0;
			for (int b : bombs)
				if (Math.abs(b % 8 - x) <= 1 && Math.abs(b / 8 - y) <= 1) near++;
			known.put(spot, bombs.contains(spot) ? "M" : "" + near);
			draw(false);
		}
		System.out.println("~~~ YOU WIN ~~~");
	}

	static void draw(boolean peek)
	{
		System.out.println("    0  1  2  3  4  5  6  7");
		for (int i = 0; i < 64; i++)
		{
			if (i % 8 == 0) System.out.print(i / 8 + ":");
			System.out.print("  " + (peek && bombs.contains(i) ? "M" : known.getOrDefault(i, "-")));
			if (i % 8 == 7) System.out.println();
		}
	}

	static int coord(String axis)
	{
		System.out.print("Give the " + axis + " coordinate (0-7) > ");
		try
		{
			int n = Integer.parseInt(kb.nextLine().trim());
			if (n >= 0 && n < 8) return n;
			System.out.println("That is off the map.");
		}
		catch (NumberFormatException e)
		{
			System.out.println("That is not a number.");
		}
		return coord(axis);
	}

	static boolean agree(String question)
	{
		System.out.print(question + " (yes/no) > ");
		String s = kb.nextLine().trim();
		if (s.equals("yes")) return true;
		if (s.equals("no")) return false;
		System.out.println("I did not understand that.");
		return agree(question);
	}
}
