package dev.weir.bindings;

import static dev.weir.bindings.Calls.assertSpent;
import static dev.weir.bindings.Calls.newAddress;
import static dev.weir.bindings.Calls.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.harness.Eventually;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

class BudgetIT {
  private final Host host = new Host();
  private final String client = newAddress();

  interface Handler<T> {
    void handle(String peer, T operation);
  }

  static class Base implements Handler<String> {
    @Override
    public void handle(String peer, String operation) {}
  }

  static class Derived extends Base {
    @Override
    public void handle(String peer, String operation) {
      super.handle(peer, operation);
    }
  }

  static class Host {
    int runs;

    String frame(String peer, String text) {
      return "ok";
    }

    CompletionStage<Integer> later(String peer) {
      return CompletableFuture.completedFuture(++runs);
    }
  }

  static class Api {
    void asUser(String peer, String user, List<String> shown) {}

    long withKey(String peer, Map<String, String> headers) {
      return 0;
    }

    void onTrial(String peer, List<String> shown) {}
  }

  record Translator(String name) {
    void open() {}
  }

  @Test
  void callByInterfaceClassOrSuperIsOneCharge() {
    Handler<String> byInterface = new Derived();
    repeat(10, () -> byInterface.handle(client, "config.patch"));
    repeat(10, () -> new Derived().handle(client, "config.patch"));
    repeat(10, () -> new Base().handle(client, "config.patch"));

    assertSpent(() -> byInterface.handle(client, "config.patch"));
    repeat(40, () -> byInterface.handle(client, "health"));
  }

  @Test
  void operationInsideAFrameIsReadAndClientTextStaysText() {
    String frame = "{\"id\":\"\\\"}\",\"method\":\"x\\r\\n\\\".write\"}";
    repeat(2, () -> assertThat(host.frame(client, frame)).isEqualTo("ok"));

    assertThat(host.frame(client, frame))
        .startsWith("{\"id\":\"\\\"}\",\"error\":{\"code\":\"UNAVAILABLE\"")
        .endsWith("\"details\":{\"method\":\"x??\\\".write\",\"limit\":\"2 per 600s\"}}}");
  }

  @Test
  void globsMatchWholeNames() {
    assertThat(List.of("a.b.z", "a..z", "a.z", "a.b.zz", "xa.b.z", ".write", "write", ""))
        .filteredOn(this::isCovered)
        .containsExactly("a.b.z", "a..z", ".write");
    repeat(5, () -> assertThat(host.frame(client, "{}")).isEqualTo("ok"));
  }

  @Test
  void overLimitAsynchronousMethodDoesNotRun() {
    repeat(2, () -> host.later(client));

    assertThatThrownBy(host.later(client).toCompletableFuture()::join)
        .hasMessageContaining("rate limit exceeded for later");
    assertThat(host.runs).isEqualTo(2);
  }

  @Test
  void allowLiftsTheUsersOwnBudgetButNotTheControlPlane() {
    repeat(5, () -> host.later("192.0.2.1"));
    repeat(30, () -> new Base().handle("192.0.2.1", "update.run"));

    assertThat(host.runs).isEqualTo(5);
    assertSpent(() -> new Base().handle("192.0.2.1", "update.run"));
  }

  @Test
  void equalInstancesHaveBudgetsOfTheirOwnAndAreCollected() {
    Translator first = new Translator("same");
    repeat(2, first::open);
    assertSpent(first::open);
    repeat(2, new Translator("same")::open);

    WeakReference<Translator> dropped = new WeakReference<>(first);
    first = null;
    Eventually.until(
        "the translator is collected",
        () -> {
          System.gc();
          return dropped.get() == null;
        });
  }

  @Test
  void aUserHasOneCountFromAnywhereAndSeesWhatIsLeftEvenWhenRefused() {
    List<String> shown = new ArrayList<>();
    repeat(2, () -> new Api().asUser(newAddress(), "alice", shown));
    assertSpent(() -> new Api().asUser(client, "alice", shown));

    assertThat(shown).startsWith("1/2", "600").containsSubsequence("0/2", "0/2").hasSize(6);
    repeat(2, () -> new Api().asUser(client, null, shown));
    assertSpent(() -> new Api().asUser(client, null, shown));
    new Api().asUser(newAddress(), null, shown);
  }

  @Test
  void aQuotaThatCannotBeWrittenChangesNoDecision() {
    repeat(2, () -> new Api().asUser(client, "bob", List.of()));

    assertSpent(() -> new Api().asUser(client, "bob", List.of()));
  }

  @Test
  void aHeadersValueHasABucketThatRefillsOneCallAtATime() {
    Map<String, String> headers = Map.of("X-Api-Key", client);
    repeat(2, () -> assertThat(new Api().withKey(newAddress(), headers)).isZero());

    assertThat(new Api().withKey(client, headers)).isBetween(200L, 300L);
    assertThat(new Api().withKey(client, Map.of("X-Api-Key", "other"))).isZero();
  }

  @Test
  void shadowModeShowsNoQuota() {
    List<String> shown = new ArrayList<>();
    repeat(3, () -> new Api().onTrial(client, shown));

    assertThat(shown).isEmpty();
  }

  private boolean isCovered(String operation) {
    String frame = "{\"id\":\"1\",\"method\":\"" + operation + "\"}";
    repeat(2, () -> host.frame(client, frame));
    return !host.frame(client, frame).equals("ok");
  }
}
