package dev.weir.servers;

import java.util.List;
import java.util.stream.IntStream;

/** The accounts that every server has. An account's counters outlive a test, so none is reused. */
public final class Users {
  public static final List<String> NAMES = IntStream.range(0, 200).mapToObj(i -> "u" + i).toList();

  private int used;

  public static String password(String name) {
    return "secret-of-" + name;
  }

  public String next() {
    return NAMES.get(used++);
  }
}
