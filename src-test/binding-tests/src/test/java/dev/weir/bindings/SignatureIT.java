package dev.weir.bindings;

import static dev.weir.bindings.Calls.assertLocked;
import static dev.weir.bindings.Calls.assertSpent;
import static dev.weir.bindings.Calls.newAddress;
import static dev.weir.bindings.Calls.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SignatureIT {
  private final Host host = new Host();
  private final String client = newAddress();

  interface Service {
    default void byDefault(String peer) {}
  }

  static class Host implements Service {
    static synchronized double wide(long number, double fraction, String peer, char letter) {
      return number + fraction + letter;
    }

    String[] pick(String peer, int[] numbers) {
      return new String[] {peer};
    }

    String pick(String peer) {
      return peer;
    }

    void reassigning(String peer, String password) {
      password = password.substring(password.length());
      peer = password;
    }

    void skipped(String peer, StringBuilder response) {
      response.append("body;");
    }
  }

  @Test
  void widePrimitivesReachExpressionsAndTheBody() {
    repeat(2, () -> assertThat(Host.wide(7, 0.75, client, 'a')).isEqualTo(104.75));

    assertThat(Host.wide(7, 0.75, client, 'a')).isEqualTo(-1);
    assertThat(Host.wide(8, 0.75, client, 'a')).isEqualTo(105.75);
  }

  @Test
  void onlyTheNamedOverloadIsWoven() {
    repeat(2, () -> assertThat(host.pick(client, new int[0])).containsExactly(client));

    assertSpent(() -> host.pick(client, new int[0]));
    assertThat(host.pick(client)).isEqualTo(client);
  }

  @Test
  void verdictSeesTheArgumentsAsTheyWerePassed() {
    repeat(3, () -> host.reassigning(client, "wrong"));

    assertLocked(() -> host.reassigning(client, "right"));
  }

  @Test
  void refusalMayWriteAResponseAndSkipTheBody() {
    StringBuilder response = new StringBuilder();
    repeat(3, () -> host.skipped(client, response));

    assertThat(response)
        .startsWith("body;body;rate limit exceeded for skipped; retry after ")
        .doesNotEndWith("body;");
  }

  @Test
  void defaultMethodIsWoven() {
    repeat(2, () -> host.byDefault(client));

    assertSpent(() -> host.byDefault(client));
  }
}
