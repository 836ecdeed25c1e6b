package dev.weir.bindings;

import static dev.weir.bindings.Calls.assertLocked;
import static dev.weir.bindings.Calls.assertSpent;
import static dev.weir.bindings.Calls.newAddress;
import static dev.weir.bindings.Calls.repeat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** An expression that fails never opens the gate, and never reaches the host. */
class FailingExpressionIT {
  private final Host host = new Host();
  private final String client = newAddress();

  static class Host {
    boolean fail() {
      throw new AssertionError("secret");
    }

    void when(String peer) {}

    void address(String peer, boolean right) {}

    void header(String peer) {}

    void wrong(String peer) {}

    void right(String peer, boolean right) {}

    void account(String peer, boolean right) {}

    void refuse(String peer) {}

    int misfit(String peer) {
      return 0;
    }

    void operation(String peer) {}
  }

  @Test
  void failedWhenIsTrue() {
    repeat(3, () -> host.when(client));
    assertLocked(() -> host.when(client));
  }

  @Test
  void failedAddressIsOneKeyThatNoSuccessResets() {
    repeat(2, () -> host.address(newAddress(), false));
    host.address(newAddress(), true);
    host.address(newAddress(), false);
    assertLocked(() -> host.address(newAddress(), true));
  }

  @Test
  void failedHeaderEarnsNoExemption() {
    repeat(3, () -> host.header("127.0.0.1"));
    assertLocked(() -> host.header("127.0.0.1"));
  }

  @Test
  void failedWrongIsTrue() {
    repeat(3, () -> host.wrong(client));
    assertLocked(() -> host.wrong(client));
  }

  @Test
  void failedRightIsFalse() {
    List.of(false, false, true, false).forEach(right -> host.right(client, right));
    assertLocked(() -> host.right(client, true));
  }

  @Test
  void failedAccountClearsNothing() {
    List.of(false, false, true, false).forEach(right -> host.account(client, right));
    assertLocked(() -> host.account(client, true));
  }

  @Test
  void failedRefuseIsTheDefaultRefusal() {
    repeat(2, () -> host.refuse(client));
    assertSpent(() -> host.refuse(client));
  }

  @Test
  void refuseOfTheWrongTypeIsTheDefaultRefusal() {
    repeat(2, () -> host.misfit(client));
    assertSpent(() -> host.misfit(client));
  }

  @Test
  void failedOperationSpends() {
    repeat(2, () -> host.operation(client));
    assertSpent(() -> host.operation(client));
  }
}
