package dev.weir.clusterbenchmark;

import java.net.InetAddress;

/**
 * The methods that Weir is woven into. They do next to nothing, so the limiter is what is timed.
 */
final class Service {
  static final int WRONG = 0;
  static final int RIGHT = 1;
  static final int ABSENT = 2;
  static final int REFUSED = -1;

  private Service() {}

  static String config(String cluster) {
    return """
        {
          %s
          limits: {
            auth: { maxEntries: 1000000 },
            calls: { kind: "budget", maxCalls: 1000000000, windowMs: 60000, per: ["address"] },
          },
          bindings: [
            {
              method: "dev.weir.clusterbenchmark.Service#login", limit: "auth", address: "$0",
              wrong: "result == 0", right: "result == 1", refuse: "return -1",
            },
            {
              method: "dev.weir.clusterbenchmark.Service#signIn", limit: "auth", scope: "password",
              address: "$0", account: "$1", credential: "'' + $2",
              wrong: "result == 0", right: "result == 1", refuse: "return -1",
            },
            {
              method: "dev.weir.clusterbenchmark.Service#call", limit: "calls", address: "$0",
              refuse: "return false",
            },
          ],
        }
        """
        .formatted(cluster);
  }

  static int login(InetAddress peer, int credential) {
    return credential;
  }

  static int signIn(InetAddress peer, String account, int credential) {
    return credential;
  }

  static boolean call(InetAddress peer) {
    return true;
  }
}
