package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Eventually;
import dev.weir.harness.Jvm;
import dev.weir.routes.MeteredHost.Answer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/**
 * With Weir, a host is as without it. One application runs twice in a small heap, with the agent
 * and without, and both get the same seeded traffic.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ParityUnderLoadContract {
  private static final String CONFIG =
      """
      {
        presets: "auto",
        gateway: { trustedProxies: ["127.0.0.1"] },
        logins: [
          { route: "POST /door/stream", account: "user", credential: "pass", right: 200 },
          { route: "POST /door/reader", account: "user", credential: "pass", right: "json(body).ok == true" },
          { route: "POST /door/async", account: "user", credential: "pass", right: 200 },
          { route: "POST /door/form", account: "user", credential: "pass", right: 200 },
          { route: "/door/basic/**", right: "status != 401" },
        ],
        limits: {
          calls: { kind: "budget", routes: ["/door/**"], per: ["header:X-Api-Key"], maxCalls: 1000, windowMs: 60000 },
          slots: { kind: "concurrency", routes: ["/door/**"], maxConcurrent: 1000 },
        },
      }
      """;

  private final Supplier<Jvm> application;
  private final boolean isVirtual;
  final Traffic traffic;
  MeteredHost without;
  MeteredHost with;

  /** An application runs on virtual threads if one of its options has the word "virtual". */
  ParityUnderLoadContract(String module, String mainClass, String base, String... options) {
    this(
        () ->
            Jvm.mainClass("com.example.routes.common.Meter", Site.jar(module))
                .options(options)
                .args("com.example.routes." + mainClass),
        base,
        String.join(" ", options).contains("virtual"));
  }

  /** For an application that starts its meter itself. */
  ParityUnderLoadContract(Supplier<Jvm> application, String base, boolean isVirtual) {
    this.application = application;
    this.isVirtual = isVirtual;
    traffic = new Traffic(base);
  }

  int heapBytes() {
    return 64 << 20;
  }

  /** More than a server has threads, unless the application itself gives each upload one. */
  int stalledUploads() {
    return 250;
  }

  @BeforeAll
  void start() throws IOException {
    assumeTrue(
        !isVirtual || Jvm.testJavaVersion() >= 21,
        "virtual threads need JDK 21: set WEIR_TEST_JDK");
    CompletableFuture<MeteredHost> starting =
        CompletableFuture.supplyAsync(() -> new MeteredHost(application.get(), heapBytes()));
    with = new MeteredHost(application.get().agentConfig(CONFIG), heapBytes());
    without = starting.join();

    // This has a login's classes loaded and its code compiled, as in a server that has run a while.
    assertSameAnswers(times(250, () -> traffic.login(traffic.address(), "right")), 1, 200);
    try (Wire wire = new Wire(with.port)) {
      Wire.Head head = wire.send(traffic.guess(0)).read();
      assertThat(head.headers()).as("Weir is at work").containsKey(SiteFixture.REMAINING);
      assertThat(head.headers().containsKey("X-Thread"))
          .as("on a virtual thread")
          .isEqualTo(isVirtual);
    }
  }

  @AfterEach
  void noHeapHasOverflowedAndNoHookHasFailed() {
    assertThat(without.process.output()).as("without Weir").doesNotContain("OutOfMemoryError");
    assertThat(with.process.output())
        .doesNotContain("OutOfMemoryError", "\" failed: ", "at dev.weir.");
  }

  @AfterAll
  void stop() throws IOException {
    for (MeteredHost host : new MeteredHost[] {with, without}) {
      if (host != null) {
        host.close();
      }
    }
  }

  @Test
  void rightLoginsInParallelAreServed() {
    for (int round = 0; round < 3; round++) {
      String office = traffic.address();
      List<String> logins = times(100, () -> traffic.login(office, "right"));
      // The second time, the office is familiar to its users.
      assertSameAnswers(logins, logins.size(), 200);
      assertSameAnswers(logins, logins.size(), 200);
    }
  }

  /** Weir checks ten at a time, and the others outnumber the threads of a small pool. */
  @Test
  void loginsThatWaitForTheirChecksHoldUpNobody() throws IOException {
    String office = traffic.address();
    List<String> logins = times(40, () -> traffic.asyncLogin(office, "right, but hold", 0));
    for (MeteredHost host : List.of(without, with)) {
      List<Wire> waiting = open(host, logins);
      assertBystandersAreServed(host);
      Eventually.until(
          "all logins are answered",
          () ->
              host.send(traffic.page("release")).status() == 200
                  && waiting.stream().allMatch(Wire::isAnswered));
      assertThat(answersOn(waiting)).as(nameOf(host)).allMatch(answer -> answer.status() == 200);
    }
  }

  @Test
  void stalledUploadsHoldUpNobody() throws IOException {
    int padding = 10_000;
    List<String> logins =
        times(stalledUploads(), () -> traffic.asyncLogin(traffic.address(), "right", padding));
    List<String> starts =
        logins.stream()
            .map(it -> it.substring(0, it.length() - 1 - traffic.below(padding)))
            .toList();
    List<List<Answer>> answers = new ArrayList<>();
    for (MeteredHost host : List.of(without, with)) {
      List<Wire> stalled = open(host, starts);
      try {
        assertBystandersAreServed(host);
      } finally {
        for (int i = 0; i < stalled.size(); i++) {
          stalled.get(i).send(logins.get(i).substring(starts.get(i).length()));
        }
      }
      answers.add(answersOn(stalled));
    }
    assertThat(answers.get(1)).isEqualTo(answers.get(0)).allMatch(answer -> answer.status() == 200);
  }

  /** The guesses together are larger than the heap, so Weir cannot keep them. */
  @Test
  void aFloodLeavesRoomForBystanders() {
    int size = 61_000;
    List<String> flood = new ArrayList<>();
    for (int i = 0; i <= heapBytes() / size; i++) {
      flood.add(traffic.guess(size));
      if (i % 20 == 0) {
        flood.add(traffic.login(traffic.address(), "right"));
        flood.add(traffic.page("checks"));
      }
    }
    assertSameAnswers(flood, 16, 200, 401);
  }

  private void assertSameAnswers(List<String> requests, int atOnce, Integer... statuses) {
    List<Answer> expected = without.send(requests, atOnce);
    List<Answer> answers = with.send(requests, atOnce);
    assertThat(expected.stream().map(Answer::status).distinct())
        .as("without Weir")
        .containsOnly(statuses);
    assertThat(
            IntStream.range(0, requests.size())
                .filter(i -> !answers.get(i).equals(expected.get(i)))
                .mapToObj(answers::get))
        .as("the answers that differ with Weir")
        .isEmpty();
  }

  /**
   * The last of them comes well after the server has taken up the requests that were sent before.
   */
  private void assertBystandersAreServed(MeteredHost host) {
    List<String> bystanders = times(10, () -> traffic.login(traffic.address(), "right"));
    // A server drops a stalled upload after half a minute at the earliest, which would free its
    // thread.
    assertThat(CompletableFuture.supplyAsync(() -> host.send(bystanders, 1)))
        .as("bystanders " + nameOf(host))
        .succeedsWithin(Duration.ofSeconds(20))
        .matches(answers -> answers.stream().allMatch(answer -> answer.status() == 200));
  }

  static List<Wire> open(MeteredHost host, List<String> requests) throws IOException {
    List<Wire> wires = new ArrayList<>();
    for (String request : requests) {
      wires.add(new Wire(host.port).send(request));
    }
    return wires;
  }

  private static List<Answer> answersOn(List<Wire> wires) throws IOException {
    List<Answer> answers = new ArrayList<>();
    for (Wire wire : wires) {
      try (wire) {
        answers.add(MeteredHost.answerOn(wire));
      }
    }
    return answers;
  }

  private String nameOf(MeteredHost host) {
    return host == with ? "with Weir" : "without Weir";
  }

  static List<String> times(int count, Supplier<String> request) {
    return Stream.generate(request).limit(count).toList();
  }
}
