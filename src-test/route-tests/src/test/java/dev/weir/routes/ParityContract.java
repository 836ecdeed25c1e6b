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
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * With Weir, a host is as without it. One application runs twice in a small heap, with the agent
 * and without, and both get the same seeded traffic.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ParityContract {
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

  /** Just fits into Tomcat's largest form. It stands in for the limit of a host that has none. */
  private static final int LARGEST = 2_070_000;

  /** Weir reads only what is below its own limits, so a smaller request can be the costlier one. */
  private static final List<Integer> SMALLER = List.of(64_000, 8_000, 1_000, 0);

  /**
   * The doors neither parse JSON nor hash a password, so most requests cost them next to nothing.
   * Both hosts are charged this much for that work, which is far less than bcrypt takes.
   */
  private static final Duration PASSWORD_CHECK = Duration.ofMillis(4);

  /** Code is slow until it is compiled, so a costly request is measured again, up to this often. */
  private static final int MEASUREMENTS = 6;

  private final Supplier<Jvm> application;
  private final boolean isVirtual;
  private final Traffic traffic;
  private MeteredHost without;
  private MeteredHost with;

  /** An application runs on virtual threads if one of its options has the word "virtual". */
  ParityContract(String module, String mainClass, String base, String... options) {
    application =
        () ->
            Jvm.mainClass("com.example.routes.common.Meter", Site.jar(module))
                .options(options)
                .args("com.example.routes." + mainClass);
    isVirtual = String.join(" ", options).contains("virtual");
    traffic = new Traffic(base);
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
        CompletableFuture.supplyAsync(() -> new MeteredHost(application.get()));
    with = new MeteredHost(application.get().agentConfig(CONFIG));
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
    int guesses = 1100;
    List<String> flood = new ArrayList<>();
    for (int i = 0; i < guesses; i++) {
      flood.add(traffic.guess(MeteredHost.HEAP_BYTES / guesses));
      if (i % 20 == 0) {
        flood.add(traffic.login(traffic.address(), "right"));
        flood.add(traffic.page("checks"));
      }
    }
    assertSameAnswers(flood, 16, 200, 401);
  }

  Stream<Named<IntFunction<String>>> shapes() {
    return traffic.shapes();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("shapes")
  void theLargestRequestsAreServedAtNoMoreThanTwiceTheCpu(IntFunction<String> shape, TestInfo info)
      throws IOException {
    int largest = largestAccepted(shape);
    List<String> requests = times(4, () -> shape.apply(largest));
    List<Answer> expected = without.send(requests, requests.size());
    List<Answer> answers = with.send(requests, requests.size());
    assertThat(expected).allMatch(answer -> answer.status() == 200);
    // No real name is this long, so Weir may refuse it.
    if (!info.getDisplayName().startsWith("a name")
        || answers.stream().anyMatch(answer -> answer.status() != 429)) {
      assertThat(answers).as("at %d bytes", largest).isEqualTo(expected);
    }

    assertAtMostTwiceTheCpu(shape, largest);
    for (int size : SMALLER) {
      if (size < largest) {
        assertAtMostTwiceTheCpu(shape, size);
      }
    }
  }

  /** Found by bisection without Weir, to within about one percent. */
  private int largestAccepted(IntFunction<String> shape) {
    int accepted = 0;
    int refused = LARGEST;
    for (int size = LARGEST;
        refused - accepted > 16 + accepted / 100;
        size = (accepted + refused) / 2) {
      if (without.send(shape.apply(size)).status() == 200) {
        accepted = size;
      } else {
        refused = size;
      }
    }
    return accepted;
  }

  private void assertAtMostTwiceTheCpu(IntFunction<String> shape, int size) throws IOException {
    List<String> measured = new ArrayList<>();
    for (int i = 0; i < MEASUREMENTS; i++) {
      List<String> requests = times(5, () -> shape.apply(size));
      Duration own = without.cpuOf(requests);
      Duration cost = with.cpuOf(requests);
      if (cost.plus(PASSWORD_CHECK).toNanos() <= 2 * own.plus(PASSWORD_CHECK).toNanos()) {
        return;
      }
      measured.add(cost.toNanos() / 1000 + "/" + own.toNanos() / 1000);
    }
    throw new AssertionError(
        "At %d bytes, the microseconds of CPU with/without Weir were %s".formatted(size, measured));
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

  private static List<Wire> open(MeteredHost host, List<String> requests) throws IOException {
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

  private static List<String> times(int count, Supplier<String> request) {
    return Stream.generate(request).limit(count).toList();
  }
}
