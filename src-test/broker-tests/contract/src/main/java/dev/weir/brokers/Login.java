package dev.weir.brokers;

import java.util.List;
import java.util.stream.IntStream;

/** A name and a password, sent from one of the loopback addresses. */
record Login(String from, String user, String password) {
  /** Every server has these accounts. */
  static final List<String> USERS = IntStream.range(0, 100).mapToObj(i -> "user" + i).toList();

  static Login right(String from, String user) {
    return new Login(from, user, passwordOf(user));
  }

  static String passwordOf(String user) {
    return "right-" + user;
  }
}
