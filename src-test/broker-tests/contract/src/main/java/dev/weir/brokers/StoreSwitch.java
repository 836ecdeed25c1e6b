package dev.weir.brokers;

import dev.weir.harness.RunningProcess;
import java.util.Scanner;
import java.util.UUID;
import java.util.function.Consumer;

/** Lets a test take a forked server's user store down, through its standard input. */
final class StoreSwitch {
  private StoreSwitch() {}

  /** The test's side. Returns when the server has done it. */
  static void set(RunningProcess server, boolean up) {
    String receipt = UUID.randomUUID().toString();
    server.stdin().println(up + " " + receipt);
    server.awaitOutput(receipt);
  }

  /** The server's side. */
  static void listen(Consumer<Boolean> setUp) {
    for (Scanner in = new Scanner(System.in); in.hasNext(); ) {
      setUp.accept(in.nextBoolean());
      System.out.println(in.next());
    }
  }
}
