package dev.weir.servers.hashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Weir says of passwords that are checked outside any gate. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class UnguardedLoginsIT {
  private static final Pattern PLACE = Pattern.compile("passwords are checked (.*?) outside");

  private final int port = Ports.free();
  private final Path config = Scratch.file("weir.json", "{ presets: 'auto' }");
  private int reloads;

  @AutoClose
  private final RunningProcess server =
      Jvm.launching("-cp", System.getProperty("java.class.path"), Shop.class.getName())
          .agentConfig(config)
          .args(Integer.toString(port))
          .start();

  @BeforeAll
  void awaitServer() {
    server.awaitOutput("listening");
  }

  /** Each test finds its own places alone only because a reload forgets the others. */
  @BeforeEach
  void reload() throws IOException {
    reloadWith("");
  }

  private void reloadWith(String more) throws IOException {
    String proxies =
        "gateway: { trustedProxies: ['127.0.0.1', '192.0.2.%d'] }".formatted(++reloads);
    Files.writeString(config, "{ presets: 'auto', " + proxies + ", " + more + " }");
    Eventually.until("a reload", () -> server.stderr().split("reloaded", -1).length > reloads);
  }

  @ParameterizedTest
  @CsvSource({"0, 7", "7, 13"})
  void eachLibraryShowsAWrongPasswordAndNoRightOne(int from, int to) {
    List<Library> libraries = List.of(Library.values()).subList(from, to);
    for (Library library : libraries) {
      assertThat(send(library, "POST", "/right", Library.PASSWORD)).isEqualTo(200);
      assertThat(send(library, "POST", pathOf(library), "wrong")).isEqualTo(401);
    }

    assertThat(places(status()))
        .containsExactlyElementsOf(libraries.stream().map(it -> "at POST " + pathOf(it)).toList());
  }

  @Test
  void aClientCanNeitherFloodNorInjectNorLeakAndAGuardedLoginIsNoNews() {
    assertThat(Http.at(port).basic("alice", "wrong").get("/basic").status()).isEqualTo(401);
    assertThat(Http.at(port).basic("", "").get("/basic").status()).isEqualTo(401);
    guess("POST", "/pooled");
    guess("POST", "/api/v1/signIn?secret=hidden");
    guess("GET", "/users/12345/hunter2");
    guess("EVIL", "/%1b%5b2J/%0aERROR%20call%20us/'%7d%5d/" + "a".repeat(3000));
    guess("POST", "/a/b/c/d/e/f/g/h");
    for (int i = 0; i < 200; i++) {
      guess("POST", "/flood/" + (char) ('a' + i % 26));
    }

    String status = status();
    assertThat(places(status))
        .containsExactly(
            "in dev.weir.servers.hashes.Library#accepts",
            "at POST /api/v1/signIn",
            "at GET /users/*/*",
            "at /*/*/*/*",
            "at POST /a/b/c/d/e/f/**",
            "at POST /flood/a",
            "at POST /flood/b",
            "at POST /flood/c");
    assertThat(status)
        .contains(
            "logins: [{ route: 'POST /api/v1/signIn', account: 'username', credential: 'password', right: 200 }]",
            "logins: [{ route: 'GET /users/*/*', right: 'status != 401' }]");
    server.awaitOutput("/flood/c");
    assertThat(places(server.stderr().split("reloaded")[reloads])).isEqualTo(places(status));
  }

  @Test
  void theEntryThatIsPrintedGuardsTheLoginAndEndsTheWarning() throws IOException {
    guess("POST", "/login");
    reloadWith(
        Pattern.compile("logins: \\[.*]").matcher(status()).results().toList().get(0).group());

    Http guesser = Http.at(port).forwardedFor("198.51.100.7").header("Library", "JBCRYPT");
    assertThat(
            IntStream.range(0, 11)
                .map(i -> guesser.postForm("/login", "username=ann&password=guess" + i).status()))
        .endsWith(401, 429);
    assertThat(places(status())).isEmpty();
  }

  private void guess(String method, String path) {
    assertThat(send(Library.JBCRYPT, method, path, "hunter2")).isEqualTo(401);
  }

  private int send(Library library, String method, String path, String password) {
    return Http.at(port).header("Library", library.name()).send(method, path, password).status();
  }

  /** A readiness probe passes, whatever clients have sent. */
  private String status() {
    return WeirCommand.run("status", "--check", "" + server.pid()).requireSuccess().out();
  }

  private static List<String> places(String output) {
    return PLACE.matcher(output).results().map(match -> match.group(1)).toList();
  }

  private static String pathOf(Library library) {
    return "/" + library.name().toLowerCase(Locale.ROOT);
  }
}
