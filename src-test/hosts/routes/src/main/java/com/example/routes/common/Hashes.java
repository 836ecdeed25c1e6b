package com.example.routes.common;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.mindrot.jbcrypt.BCrypt;

/** The door "hash" takes a name, a colon and a password. Each user's password is "right". */
final class Hashes {
  private static final Map<String, String> STORED = new ConcurrentHashMap<>();

  private Hashes() {}

  static boolean accept(String login) {
    String[] parts = login.split(":");
    return BCrypt.checkpw(
        parts[1],
        STORED.computeIfAbsent(parts[0], user -> BCrypt.hashpw("right", BCrypt.gensalt(4))));
  }
}
