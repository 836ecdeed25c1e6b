package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigReader;
import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.config.WeirConfig;
import dev.weir.policy.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.helpers.NOPLogger;

/** Logins on a stack that fails in ways which a real server cannot be made to show on demand. */
class LoginRequestTest {
  private static final String CONFIG =
      """
      { gateway: { auth: { rateLimit: { maxAttempts: 2 } } },
        logins: [{ route: 'POST /login', account: 'user', credential: 'pass', right: 200 }] }
      """;

  private final Limits limits = new Limits(() -> 0, () -> 1, NOPLogger.NOP_LOGGER);
  private final List<Runnable> background = new ArrayList<>();
  private final Traffic traffic = new Traffic(limits, background::add);
  private WeirConfig config;

  @BeforeEach
  void configure(@TempDir Path folder) throws IOException {
    config = ConfigReader.read(Files.writeString(folder.resolve("weir.json"), CONFIG));
    limits.configure(config);
    traffic.configure(config, hook -> true);
  }

  @Test
  void aStepWhoseHookIsNotWovenIsAGapAndTheRequestIsLeftAlone() {
    Predicate<BindingConfig> commits = hook -> hook.hook().steps().contains(Step.COMMIT);
    traffic.configure(config, commits.negate());

    assertThat(guess(request -> {})).containsOnly(401);
    assertThat(traffic.gaps()).singleElement().asString().contains("logins", "ExchangeImpl#write");
  }

  @ParameterizedTest
  @EnumSource(names = {"ROUTED", "ID", "READ_BODY", "STATUS"})
  void aTermThatDoesNotFitTheHostRefusesNobody(Term term) {
    assertThat(guess(request -> request.misfit = term)).containsOnly(401);
  }

  @ParameterizedTest
  @EnumSource(names = {"ROUTED", "READ_BODY", "QUERY", "STATUS"})
  void aTermThatAClientMakesFailBuysNoGuesses(Term term) {
    assertThat(guess(request -> request.failing = term)).containsExactly(401, 401, 429, 429);
  }

  @Test
  void aRequestWithoutAnIdFindsNoOthersBody() {
    FakeRequest first = login("alice", "secret");
    FakeRequest second = login("bob", "guess");
    first.failing = Term.ID;
    second.failing = Term.ID;
    take(first, Step.ARRIVAL, Step.BODY);

    assertThat(take(second, Step.READ).exchange).isNull();
  }

  @Test
  void aClientThatLeavesTheQueueHasGuessedNothingAndHoldsNoPermit() {
    List<FakeRequest> checked = List.of(login("a", "one"), login("b", "two"));
    checked.forEach(request -> take(request, Step.ARRIVAL, Step.BODY));
    for (int i = 0; i < 3; i++) {
      FakeRequest hasty = login("c" + i, "three" + i);
      hasty.terms.add(Term.AWAIT_TURN);
      assertThat(take(hasty, Step.ARRIVAL, Step.BODY).turn()).isNotDone();
      take(hasty, Step.END);
    }
    checked.forEach(request -> take(request, Step.COMMIT, Step.END));
    for (int i = 0; i < background.size(); i++) {
      background.get(i).run();
    }

    assertThat(background).hasSize(3);
    assertThat(guess(request -> {})).containsExactly(401, 401, 429, 429);
  }

  private List<Integer> guess(Consumer<FakeRequest> change) {
    return IntStream.range(0, 4)
        .mapToObj(
            i -> {
              FakeRequest request = login("alice", "guess" + i);
              request.status = 401;
              change.accept(request);
              take(request, Step.ARRIVAL, Step.BODY);
              take(request, Step.COMMIT, Step.END);
              return request.status;
            })
        .toList();
  }

  private static FakeRequest login(String user, String password) {
    FakeRequest request = new FakeRequest("POST", "/login");
    request.body = "user=" + user + "&pass=" + password;
    return request;
  }

  private HostCall take(FakeRequest request, Step... steps) {
    HostCall call = request.at(steps);
    traffic.enter(call);
    traffic.leave(call, null, false);
    return call;
  }
}
