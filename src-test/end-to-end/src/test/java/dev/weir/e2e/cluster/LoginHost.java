package dev.weir.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Scanner;

/**
 * A host that starts far sooner than the demo gateway. A line of input is {@code ID ACTION CALLER
 * TIMES}, and its answer says how many of the calls were admitted.
 */
public final class LoginHost {
  static final String ACCOUNT = "alice-the-account";

  static final String PASSWORD = "the-right-password";
  static final String GUESS = "a-wrong-password";

  private static String account = ACCOUNT;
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
          case "as" -> account = URLDecoder.decode(caller, UTF_8);
          case "call" -> call(caller);
          case "calls" -> call(caller + i);
          case "junk" -> guarded(network(caller, i), "junk" + i, GUESS);
          case "roam" -> guarded(network(caller, i), account, PASSWORD);
          case "spray" -> login(caller + "." + (i >> 8 & 255) + "." + (i & 255), ACCOUNT, "wrong");
          case "sign-in" -> guarded(caller, account, PASSWORD);
          case "guess" -> guarded(caller, account, GUESS + id + "-" + i);
          case "botnet" -> guarded(caller + "." + i + ".1", account, GUESS + id);
          case "crowd" -> guarded(caller + "." + (i & 255) + ".1", "user" + i, PASSWORD);
          default -> login(caller, account, action);
        }
      }
      System.out.println("answer " + id + ": " + admitted + ".");
    }
  }

  /** An address in an IPv6 /48 of its own. */
  private static String network(String prefix, int number) {
    return prefix
        + ":"
        + Integer.toHexString(number >> 16)
        + ":"
        + Integer.toHexString(number & 0xffff)
        + "::1";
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
