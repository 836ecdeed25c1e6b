package dev.weir.http.fields;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Mutates logins, and holds Weir to this: no lenient reader finds a login that it has missed. */
class FieldsFuzzTest {
  private static final int ROUNDS = Integer.getInteger("weir.fuzzRounds", 40_000);

  private static final List<String> SEEDS =
      List.of(
          "user=a&pass=p&x=y",
          "x=y&user=a&pass=p",
          "{\"user\":\"a\",\"pass\":\"p\",\"x\":\"y\"}",
          FieldsTest.part("user", "a") + FieldsTest.part("pass", "p") + "--b--\r\n");

  private static final List<String> PIECES =
      List.of(
          ("&|;|=|#|%|+| |\r\n|\n|\"|'|{|}|,|:|/*|*/|\\|--b|--|user|USER|user=b|&user=b|&user=b&pass=q|;user=b|%75ser=b"
                  + "|\"user\":\"b\",|{user:'b',x:'|'}|\\u0075|"
                  + FieldsTest.part("user", "b"))
              .split("\\|"));

  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();

  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
  private static final Pattern PART =
      Pattern.compile("(?si)--b\r?\n[^\n]*name=\"?user\"?\r?\n\r?\n(.*?)\r\n--b");

  @Test
  void noOtherReadingFindsAnotherAccount() {
    Random random = new Random(1);
    int readable = 0;
    for (int round = 0; round < ROUNDS; round++) {
      int seed = random.nextInt(SEEDS.size());
      String type = seed == SEEDS.size() - 1 ? FieldsTest.MULTIPART : "";
      String body = mutated(SEEDS.get(seed), random);
      Fields fields = FieldsTest.fields(FieldsTest.NAMES, "", type, body);
      List<String> accounts = new ArrayList<>(asJson(body));
      accounts.addAll(asForm(body, "&"));
      accounts.addAll(asForm(body, "[&;]"));
      if (!type.isEmpty()) {
        PART.matcher(body).results().forEach(part -> accounts.add(part.group(1)));
      }
      try {
        List<String> named = fields.valuesOf("user");
        if (!named.isEmpty() && !fields.valuesOf("pass").isEmpty()) {
          readable++;
          assertThat(accounts).as(body).allMatch(named::contains);
        }
      } catch (UnreadableException counted) {
        continue;
      }
    }
    assertThat(readable).isGreaterThan(ROUNDS / 20);
  }

  private static String mutated(String seed, Random random) {
    StringBuilder text = new StringBuilder(seed);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(5) == 0 ? 0 : random.nextInt(text.length() + 1);
      String piece =
          random.nextInt(10) == 0
              ? Character.toString(random.nextInt(128))
              : PIECES.get(random.nextInt(PIECES.size()));
      text.replace(at, at + random.nextInt(4) / 3, piece);
    }
    return text.toString();
  }

  private static List<String> asForm(String body, String separators) {
    List<String> accounts = new ArrayList<>();
    boolean hasPassword = false;
    for (String pair : body.split(separators, -1)) {
      String[] halves = pair.replaceFirst("^=+", "").split("=", 2);
      if (halves.length == 2 && unescape(halves[0]).strip().equalsIgnoreCase("user")) {
        accounts.add(unescape(halves[1]));
      }
      hasPassword |= halves.length == 2 && unescape(halves[0]).strip().equalsIgnoreCase("pass");
    }
    return hasPassword ? accounts : List.of();
  }

  private static String unescape(String text) {
    return ESCAPE
        .matcher(text.replace('+', ' '))
        .replaceAll(escape -> "\\" + (char) Integer.parseInt(escape.group(1), 16));
  }

  /** What it has found when it fails counts too, since a streaming reader may stop early. */
  private static List<String> asJson(String body) {
    List<String> accounts = new ArrayList<>();
    try (JsonParser parser = LENIENT.createParser(body.getBytes(ISO_8859_1))) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
          if (parser.nextToken().isScalarValue() && key.equalsIgnoreCase("user")) {
            accounts.add(parser.getText());
          }
          parser.skipChildren();
        }
      }
      return accounts;
    } catch (IOException malformed) {
      return accounts;
    }
  }
}
