package dev.weir.demo.tour;

import static dev.weir.demo.tour.Answer.Kind.ACCEPTED;
import static dev.weir.demo.tour.Answer.Kind.LIMITED;
import static dev.weir.demo.tour.Answer.Kind.REJECTED;
import static dev.weir.demo.tour.Visitor.HOOK_TOKEN;
import static dev.weir.demo.tour.Visitor.LAPTOP_TOKEN;
import static dev.weir.demo.tour.Visitor.TOKEN;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One chapter for each limit, and four for the guard. Every answer that is shown is the gateway's
 * own.
 */
final class Chapters {
  private static final String PAGE = "https://evil.example";
  private static final String HOME = "198.51.100.7";
  private static final String THIEF = "203.0.113.200";
  private static final String WEAK_TOKEN = "changeme";
  private static final int SENSORS = 10;

  private final Screen screen;
  private final GatewayProcess gateway;
  private final Visitor visitor;

  private interface Request {
    Answer send() throws IOException, InterruptedException;
  }

  private interface NumberedRequest {
    Answer send(int number) throws IOException, InterruptedException;
  }

  Chapters(Screen screen, GatewayProcess gateway, Visitor visitor) {
    this.screen = screen;
    this.gateway = gateway;
    this.visitor = visitor;
  }

  void handWrittenLogin() throws IOException, InterruptedException {
    Request alice = () -> Answer.of(visitor.postLogin(HOME, "correct horse"));
    Request bot = numbered(n -> Answer.of(visitor.postLogin("203.0.113." + n, "guess-" + n)));
    show(1, "Alice signs in from home", ACCEPTED, alice);
    show(10, "POST /console/login, a guess", REJECTED, bot);
    show(90, "POST /console/login, a guess", LIMITED, bot);
    show(1, "Alice signs in from home", ACCEPTED, alice);
    gateway.showLog();
  }

  void auth() throws IOException, InterruptedException {
    screen.chapter(
        "1. auth: 10 wrong credentials in 60 s lock the caller out for 5 minutes",
        """
        A web page that is open on this machine guesses at the gateway's token. Local
        programs are exempt, but a page never is: it is counted under its origin.
        """);
    show(10, "the page tries a wrong token", REJECTED, () -> fromPage("guess"));
    show(1, "the page tries the right token", LIMITED, () -> fromPage(TOKEN));
    signIn().close();
    gateway.showLog();
  }

  void hooks() throws IOException, InterruptedException {
    screen.chapter(
        "2. hooks: 20 failed webhook authentications lock the address out for 60 s",
        "The token is not checked during a lockout, so a lucky guess learns nothing.");
    show(20, "POST /hooks/wake, wrong token", REJECTED, () -> Answer.of(visitor.postHook("guess")));
    show(
        1, "POST /hooks/wake, right token", LIMITED, () -> Answer.of(visitor.postHook(HOOK_TOKEN)));
    gateway.showLog();
  }

  void controlPlane() throws IOException, InterruptedException {
    screen.chapter(
        "3. controlPlane: 30 writes a minute for each method, device and address",
        "An operator's script is stuck in a loop. Its other calls keep working.");
    try (Connection operator = signIn()) {
      Request patch = () -> Answer.of(operator.call("config.patch", Map.of("raw", "{}")));
      show(30, "config.patch", ACCEPTED, patch);
      show(1, "config.patch once more", LIMITED, patch);
      show(1, "update.run, which has its own budget", ACCEPTED, call(operator, "update.run"));
      show(40, "health, which is a read", ACCEPTED, call(operator, "health"));
    }
    gateway.showLog();
  }

  void acpSessions() throws IOException, InterruptedException {
    screen.chapter(
        "4. acpSessions: 120 new sessions in 10 s for each translator",
        "Each editor has its own translator object, and the budget belongs to that object.");
    try (Connection editor = visitor.openAcp();
        Connection another = visitor.openAcp()) {
      show(120, "session/new", ACCEPTED, call(editor, "session/new"));
      show(1, "session/new once more", LIMITED, call(editor, "session/new"));
      show(1, "session/new from another editor", ACCEPTED, call(another, "session/new"));
    }
    gateway.showLog();
  }

  void restart(boolean waitOutCooldown) throws IOException, InterruptedException {
    screen.chapter(
        "5. restart: 30 s between restarts",
        """
        The first restart runs at once. Requests that follow too soon are neither refused
        nor lost: they merge into one restart at the end of the cooldown.
        """);
    try (Connection operator = signIn()) {
      show(1, "gateway.restart.request", ACCEPTED, call(operator, "gateway.restart.request"));
      gateway.awaitBoot();
    }
    long restarted = System.nanoTime();
    try (Connection operator = signIn()) {
      show(3, "gateway.restart.request", ACCEPTED, call(operator, "gateway.restart.request"));
      gateway.showLog();
      show(1, "health, on the same connection", ACCEPTED, call(operator, "health"));
    }
    if (waitOutCooldown) {
      screen.say("The gateway is still up: the restart is deferred. Waiting for it...");
      gateway.awaitBoot();
      long seconds = Duration.ofNanos(System.nanoTime() - restarted).toSeconds();
      screen.say("It came " + seconds + " s after the first.");
    } else {
      screen.say("The gateway is still up: the restart is deferred. `./demo --wait` stays for it.");
    }
  }

  /** Needs a gateway under {@link GatewayProcess#GUARD}. */
  void botnet() throws IOException, InterruptedException {
    Request owner = () -> signIn(HOME, "laptop", LAPTOP_TOKEN);
    Request bot = numbered(n -> signIn("203.0.113." + n, "laptop", "guess-" + n));
    show(1, "the owner signs in from home", ACCEPTED, owner);
    show(10, "a new address guesses", REJECTED, bot);
    show(90, "a new address guesses", LIMITED, bot);
    show(1, "the owner signs in from home", ACCEPTED, owner);
    gateway.showLog();
    screen.say(
        """
        Of 100 guesses, 10 were checked. Strangers now wait, longer after each failure, and
        so would the owner at a new place. Where the account has signed in, nothing changed.
        """);
  }

  void spray() throws IOException, InterruptedException {
    screen.chapter(
        "7. A spray: one common password, at every account, from a new address each time",
        "No address and no account fails twice, and the camera's token is \"%s\"."
            .formatted(WEAK_TOKEN));
    show(
        SENSORS,
        "a sensor signs in from home",
        ACCEPTED,
        numbered(n -> signIn(HOME, "sensor" + n, "token-of-sensor" + n)));
    show(1, "the camera signs in from home", ACCEPTED, () -> signIn(HOME, "camera", WEAK_TOKEN));
    show(
        SENSORS,
        "the spray tries a sensor",
        REJECTED,
        numbered(n -> signIn("192.0.2." + n, "sensor" + n, WEAK_TOKEN)));
    show(
        1,
        "the spray tries the camera, and is right",
        LIMITED,
        () -> signIn("192.0.2.99", "camera", WEAK_TOKEN));
    show(1, "the camera signs in from home", ACCEPTED, () -> signIn(HOME, "camera", WEAK_TOKEN));
    gateway.showLog();
    screen.say("The password itself now waits, so no stranger's login with it is checked.");
  }

  void stolenList() throws IOException, InterruptedException {
    screen.chapter(
        "8. A stolen list: the account that it opens is named",
        "Two of the list's tokens are out of date, and the third still works.");
    show(
        2,
        "the thief tries a stolen token",
        REJECTED,
        numbered(n -> signIn(THIEF, "sensor" + n, "stolen-" + n)));
    show(
        1,
        "the thief tries the third",
        ACCEPTED,
        () -> signIn(THIEF, "sensor3", "token-of-sensor3"));
    gateway.showLog();
    screen.say(
        """
        A right password is served, but this one is reported as a suspect login. Give sensor3
        a new token, and run `weir forget --account sensor3`: see docs/after-an-attack.md.
        """);
  }

  /** Sends the request for number 1, then for number 2, and so on. */
  private static Request numbered(NumberedRequest request) {
    AtomicInteger number = new AtomicInteger();
    return () -> request.send(number.incrementAndGet());
  }

  private Answer signIn(String client, String device, String token)
      throws IOException, InterruptedException {
    return Answer.of(visitor.connectAsDevice(client, device, token));
  }

  private Answer fromPage(String token) throws IOException, InterruptedException {
    return Answer.of(visitor.connectFromPage(PAGE, token));
  }

  private Connection signIn() throws IOException, InterruptedException {
    Connection operator = visitor.open();
    show(1, "the operator signs in", ACCEPTED, () -> Answer.of(visitor.connect(operator, TOKEN)));
    return operator;
  }

  private static Request call(Connection connection, String method) {
    return () -> Answer.of(connection.call(method, Map.of()));
  }

  /** Sends a request so many times, and shows the last answer or the first unexpected one. */
  private void show(int times, String label, Answer.Kind expected, Request request)
      throws IOException, InterruptedException {
    Answer answer = request.send();
    int sent = 1;
    for (; sent < times && answer.kind() == expected; sent++) {
      answer = request.send();
    }
    screen.exchange(sent == 1 ? label : label + ", " + sent + " times", answer);
    if (answer.kind() != expected) {
      gateway.showLog();
      throw new IllegalStateException(
          "that request should have been " + expected + "; have the demo's config files changed?");
    }
  }
}
