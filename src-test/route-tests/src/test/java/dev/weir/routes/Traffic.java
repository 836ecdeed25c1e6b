package dev.weir.routes;

import static dev.weir.routes.DoorFixture.FORM;
import static dev.weir.routes.DoorFixture.JSON;
import static dev.weir.routes.DoorFixture.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Seeded requests to the doors, as text in which each character is one byte. */
final class Traffic {
  /** One letter that Unicode's compatibility form spells with eighteen. */
  private static final String LIGATURE = new String("\ufdfa".getBytes(UTF_8), ISO_8859_1);

  private final Random random = new Random(1);
  private final String base;

  Traffic(String base) {
    this.base = base + "/door/";
  }

  /** A page that is no login. */
  String page(String name) {
    return request("GET", name, address(), "");
  }

  /** An upload of this many bytes to a page that does not exist, and so reads none of them. */
  String strayUpload(int size) {
    return post("", fill("x", size)).replaceFirst("/door/", "/nowhere");
  }

  /** A new user's login, in any of the ways that the doors know. */
  String login(String address, String password) {
    String user = word();
    return switch (random.nextInt(5)) {
      case 0 -> request("POST", "form", address, form(user, password), FORM);
      case 1 -> request("GET", "basic", address, "", basic(user, password));
      case 2 -> request("POST", "reader", address, json(user, password), JSON);
      case 3 -> asyncLogin(address, password, 0);
      default -> request("POST", "stream", address, json(user, password), JSON);
    };
  }

  /** Where it can, the application gives this login no thread while its body or its check waits. */
  String asyncLogin(String address, String password, int padding) {
    return request("POST", "async", address, json(word(), password) + " ".repeat(padding), JSON);
  }

  /** A wrong password of about this many bytes, from a new address and at a new account. */
  String guess(int size) {
    return post("stream", json(word(), word() + fill("x", size)), JSON);
  }

  /** Right logins in which one part grows to about the given number of bytes. */
  Stream<Named<IntFunction<String>>> shapes() {
    return Stream.of(
        Named.of("a name in a form", size -> post("form", form(name(size), "right"), FORM)),
        Named.of(
            "a name in the host's own form",
            size -> post("signin", "password=right&username=" + name(size), FORM)),
        Named.of("a name in JSON", size -> post("stream", json(name(size), "right"), JSON)),
        Named.of("a name in a Basic header", size -> post("basic", "", basic(name(size), "right"))),
        Named.of(
            "a password",
            size -> post("stream", json(word(), "right" + fill(LIGATURE, size)), JSON)),
        Named.of(
            "a path",
            size -> post("basic/" + fill("%41", size) + "/basic", "", basic(word(), "right"))),
        Named.of("a query", size -> plainLogin("stream?" + fields(size), JSON)),
        Named.of(
            "a key in a header",
            size -> plainLogin("stream", JSON, "X-Api-Key: " + word() + fill("k", size))),
        Named.of("a content type", size -> plainLogin("stream", JSON + ";a=b" + fill("b", size))),
        Named.of(
            "many headers",
            size -> plainLogin("stream", fill("X-Forwarded-For: 127.0.0.1\r\n", size) + JSON)),
        Named.of(
            "a chain of proxies",
            size ->
                request(
                    "POST",
                    "stream",
                    address() + fill(",127.0.0.1", size),
                    json(word(), "right"),
                    JSON)),
        Named.of(
            "a form of many fields",
            size -> post("form", fields(size) + form(word(), "right"), FORM)),
        Named.of("JSON of many values", size -> jsonWith("[" + fill("{\"a\":1},", size) + "1]")),
        Named.of("deep JSON", size -> jsonWith(fill("[", size / 2) + fill("]", size / 2))));
  }

  /**
   * Header text, never dialled. All are equally long, so that a size decides a request's length.
   */
  String address() {
    return "%d.%d.%d.1"
        .formatted(random.nextInt(11, 100), random.nextInt(100, 256), random.nextInt(100, 256));
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  private String word() {
    return "w%016x".formatted(random.nextLong());
  }

  private String name(int size) {
    return word() + fill(LIGATURE, size);
  }

  private static String fill(String piece, int size) {
    return piece.repeat(size / piece.length());
  }

  /** Their names differ, since some servers take quadratic time over one that is repeated. */
  private static String fields(int size) {
    StringBuilder fields = new StringBuilder(size);
    for (int i = 0; i < size / "f1000000=%41&".length(); i++) {
      fields.append('f').append(1_000_000 + i).append("=%41&");
    }
    return fields.toString();
  }

  private static String form(String user, String password) {
    return "user=" + user + "&pass=" + password;
  }

  private static String basic(String user, String password) {
    byte[] pair = (user + ":" + password).getBytes(ISO_8859_1);
    return "Authorization: Basic " + Base64.getEncoder().encodeToString(pair);
  }

  private String jsonWith(String value) {
    return post("stream", "{\"more\":" + value + "," + json(word(), "right").substring(1), JSON);
  }

  private String plainLogin(String door, String... headers) {
    return post(door, json(word(), "right"), headers);
  }

  private String post(String door, String body, String... headers) {
    return request("POST", door, address(), body, headers);
  }

  private String request(
      String method, String door, String address, String body, String... headers) {
    StringBuilder text = new StringBuilder(method + " " + base + door + " HTTP/1.1\r\n");
    Stream.concat(
            Stream.of(
                "Host: localhost",
                "Connection: close",
                "X-Forwarded-For: " + address,
                DoorFixture.length(body)),
            Stream.of(headers))
        .forEach(line -> text.append(line).append("\r\n"));
    return text.append("\r\n").append(body).toString();
  }
}
