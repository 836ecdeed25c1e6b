package dev.weir.bench.commands;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/**
 * A guarded program that takes orders on its standard input: "fill" its tables for so many
 * accounts, or tell when an address is next admitted.
 */
public final class FullTables {
  static final int PLACES_EACH = 3;

  /** One stranger in this many goes on until it is locked out. */
  private static final int PERSISTENT = 8;

  private static final String REFUSED = "refused";

  private FullTables() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    lockOut(0);
    System.out.println("ready");
    var orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String order; (order = orders.readLine()) != null; ) {
      if (order.startsWith("fill ")) {
        fill(Integer.parseInt(order.substring("fill ".length())));
      } else {
        awaitAdmission(order);
      }
      System.out.println("done " + order + ".");
    }
  }

  /** The address of a caller that is locked out once the tables are filled; the first always is. */
  static String guesser(int number) {
    return address(240, number * PERSISTENT);
  }

  private static void awaitAdmission(String address) throws InterruptedException {
    int refusals = 0;
    for (; Login.check(address, "visitor", "secret").equals(REFUSED); refusals++) {
      Thread.sleep(1);
    }
    if (refusals == 0) {
      throw new IllegalStateException(address + " was not locked out");
    }
  }

  /** As many strangers fail as there are accounts. */
  private static void fill(int accounts) {
    for (int place = 0; place < accounts * PLACES_EACH; place++) {
      Login.check(
          address(241 + place % PLACES_EACH, place), "user" + place / PLACES_EACH, "secret");
    }
    for (int stranger = PERSISTENT; stranger < accounts; stranger++) {
      if (stranger % PERSISTENT == 0) {
        lockOut(stranger / PERSISTENT);
      } else {
        Login.check(address(240, stranger), "junk" + stranger, "guess");
      }
    }
  }

  private static void lockOut(int guesser) {
    int guesses = 0;
    while (!Login.check(guesser(guesser), "user" + guesser, "guess" + guesses).equals(REFUSED)) {
      if (++guesses > 100) {
        throw new IllegalStateException("No one is locked out");
      }
    }
  }

  private static String address(int first, int number) {
    return first + "." + (number >> 16) + "." + (number >> 8 & 255) + "." + (number & 255);
  }

  static final class Login {
    private Login() {}

    static String check(String peer, String account, String password) {
      return password.equals("secret") ? "right" : "wrong";
    }
  }
}
