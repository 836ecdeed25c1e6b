package dev.weir.e2e.cluster;

import java.util.Scanner;

/**
 * A host that starts far sooner than the demo gateway. A line of input is {@code ID ACTION CALLER
 * TIMES}, and its answer says how many of the calls were admitted.
 */
public final class LoginHost {
  static final String ACCOUNT = "alice-the-account";

  static final String PASSWORD = "the-right-password";
  static final String GUESS = "a-wrong-password";

  private static int admitted;

  private LoginHost() {}

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    while (in.hasNext()) {
      String id = in.next();
      String action = in.next();
      String caller = in.next();
      admitted = 0;
      for (int i = in.nextInt(); i > 0; i--) {
        switch (action) {
          case "call" -> call(caller);
          case "spray" -> login(caller + "." + (i >> 8 & 255) + "." + (i & 255), ACCOUNT, "wrong");
          case "sign-in" -> guarded(caller, ACCOUNT, PASSWORD);
          case "guess" -> guarded(caller, ACCOUNT, GUESS + id + "-" + i);
          case "botnet" -> guarded(caller + "." + i + ".1", ACCOUNT, GUESS + id);
          case "crowd" -> guarded(caller + "." + (i & 255) + ".1", "user" + i, PASSWORD);
          default -> login(caller, ACCOUNT, action);
        }
      }
      System.out.println("answer " + id + ": " + admitted + ".");
    }
  }

  static void login(String address, String account, String outcome) {
    admitted++;
  }

  static boolean guarded(String address, String account, String password) {
    admitted++;
    return password.equals(PASSWORD);
  }

  static void call(String device) {
    admitted++;
  }
}
