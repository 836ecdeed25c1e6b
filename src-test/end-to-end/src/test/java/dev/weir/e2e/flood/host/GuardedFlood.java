package dev.weir.e2e.flood.host;

import java.util.stream.IntStream;

/** Junk names and addresses beside real accounts. Arguments: junk logins, accounts, scopes. */
public final class GuardedFlood {
  private static final int PLACES = 3;
  private static final int NETWORKS = 4096;
  private static final int LOCKED = 100;

  private GuardedFlood() {}

  /** A refusal is null. */
  static Boolean login(String peer, String account, String password) {
    return password.equals("right");
  }

  static Boolean loginElsewhere(String peer, String account, String password) {
    return false;
  }

  public static void main(String[] args) {
    int junk = Integer.parseInt(args[0]);
    int accounts = Integer.parseInt(args[1]);
    boolean hasSecondScope = args[2].equals("2");
    login("10.0.0.1", "first", "right");
    long idle = Gauges.liveKib();
    for (int i = 0; i < accounts * PLACES; i++) {
      login(home(i), "user" + i / PLACES, "right");
    }
    Gauges.tell("placesKib", Gauges.liveKib() - idle);
    for (int i = 0; i < LOCKED * Door.MAX_ATTEMPTS; i++) {
      login("100." + (i >> 8) + "." + (i & 255) + ".1", "user" + i % LOCKED, "wrong" + i);
    }
    for (int i = 0; i < junk; i++) {
      // Addresses and names come back a few times, so that every counter fills.
      int caller = i / 3;
      String peer =
          caller % 2 == 0
              ? "2001:"
                  + Integer.toHexString(caller >>> 16)
                  + ":"
                  + Integer.toHexString(caller & 0xffff)
                  + "::1"
              : scattered(caller);
      String name = "junk" + (i % 2 == 0 ? i : i / 16);
      login(peer, name, "guess" + i);
      if (hasSecondScope) {
        loginElsewhere(peer, name, "guess" + i);
      }
    }
    Gauges.tell("liveKib", Gauges.liveKib() - idle);
    Gauges.tell(
        "stillLocked",
        IntStream.range(0, LOCKED).filter(i -> stranger(i, "user" + i) == null).count());
    Gauges.tell("othersRefused", stranger(LOCKED, "user" + LOCKED) == null ? 1 : 0);
    Gauges.tell(
        "placesForgotten",
        IntStream.range(0, accounts * PLACES).filter(i -> !isFamiliar(i)).count());
  }

  /** In 11.0.0.0 to 42.255.255.255, where few share a /24, which would soon be made to wait. */
  private static String scattered(int caller) {
    int bits = caller * 0x9e3779b1 >>> 3;
    return (11 + (bits >>> 24)) + Addresses.v4(bits & 0xffffff).substring(2);
  }

  private static Boolean stranger(int number, String account) {
    return login("198.19." + number + ".1", account, "right");
  }

  /** Its address is locked out first, so that only a familiar place lets the account in. */
  private static boolean isFamiliar(int place) {
    String peer = home(place);
    boolean open = place < NETWORKS;
    for (int i = 0; open; i++) {
      open = login(peer, "nobody" + place + "-" + i, "guess") != null;
    }
    return login(peer, "user" + place / PLACES, "right") != null;
  }

  /** One of the {@link #NETWORKS}, all public. */
  private static String home(int place) {
    return "99." + (place >> 8 & 15) + "." + (place & 255) + ".1";
  }
}
