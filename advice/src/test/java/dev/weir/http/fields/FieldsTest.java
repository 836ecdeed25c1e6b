package dev.weir.http.fields;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldsTest {
  static final List<String> NAMES = List.of("user", "pass");
  static final String MULTIPART = "multipart/form-data; boundary=b";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``            | application/json                | {"user":"\\u00e9","pass":"a b","remember":true}
          ``            | application/json; charset=utf-8 | \u00ef\u00bb\u00bf {"pass":"a b","user":"\u00c3\u00a9"}
          ``            | x-www-form-urlencoded           | {"x":{"user":1},"user":"\\u00e9","pass":"a b"}
          next=/a;b     | ``                              | user=%C3%A9&pass=a+b&_csrf=100%&_method=POST
          ``            | ``                              | %75ser=%E9&pass=a%20b
          ``            | form; charset=ISO-8859-1        | user=%E9&pass=a+b
          user=%C3%A9   | application/json                | {"pass":"a b"}
          user=%C3%A9&pass=a+b | ``                       | ``
          user=%C3%A9&pass=a+b | application/json         | {}
          """)
  void readsWhatClientsSend(String query, String type, String body) throws UnreadableException {
    assertThat(read(query, type, body)).isEqualTo(Map.of("user", "\u00e9", "pass", "a b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``              | ``                       | {"user":["a"],"pass":"p"}
          ``              | ``                       | {"user":"a","pass":"p"}{"user":"b"}
          ``              | ``                       | {"user":"\u00c1\u00a1","pass":"p"}
          ``              | ``                       | /*=*/{user:'b',x:'&user=a&pass=p&'}
          ``              | ``                       | <x y="&user=a&pass=p&"><user>b</user></x>
          user=a&pass=p   | ``                       | ["b","guess"]
          ``              | ``                       | =user=b&user=a&pass=p
          ``              | ``                       | %u0075ser=b&user=a&pass=p
          ``              | ``                       | user=a%&pass=p
          ``              | ``                       | user=a&pass=p&_method=GET
          ``              | ``                       | user=a&pass=p&_charset_=cp037
          ``              | application/yaml         | user=a&pass=p
          ``              | form; charset=cp037      | user=a&pass=p
          ``              | form; charset=none       | user=a&pass=p
          ``              | form; charset=latin1     | user=%C3%A9&pass=p
          ``              | form; x=multipart/mixed  | user=a&pass=p
          """)
  void rejectsWhatAnApplicationMayReadOtherwise(String query, String type, String body) {
    assertThatExceptionOfType(UnreadableException.class).isThrownBy(() -> read(query, type, body));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``     | ``         | {"user":"a","user":"b","pass":"p"}            | a b a,b
          ``     | ``         | {"user":"a","USER":1,"pass":"p"}              | a 1 a,1
          ``     | ``         | {"user":"a","u\\u017fer":"b","pass":"p"}      | a b a,b
          ``     | ``         | {"User":"a","pass":"p"}                       | a
          ``     | ``         | {"user":"a","pass":"p","x":"&user=b&pass=q&"} | a b a,b
          ``     | x-www-form-urlencoded | {"user":"a","pass":"p","x":"&user=b&"} | a b a,b
          user=b | ``         | {"user":"a","pass":"p"}                       | b a b,a
          ``     | ``         | user=a&pass=p&user=b                          | a b a,b
          ``     | ``         | user=a&pass=p&_user=b                         | a b a,b
          ``     | ``         | x=1;user=b&user=a&pass=p                      | b a b,a
          ``     | ``         | user=a&pass=p;1                               | a
          ``     | text/plain | user=a&pass=p                                 | a
          """)
  void listsEachAccountThatAnApplicationMayRead(
      String query, String type, String body, String accounts) throws UnreadableException {
    Fields fields = fields(NAMES, query, type, body);

    assertThat(fields.valuesOf("user")).containsExactly(accounts.split(" "));
    assertThat(fields.isDoubtful()).isTrue();
  }

  @Test
  void aLinkThatNamesAnotherAccountCastsNoDoubt() throws UnreadableException {
    assertThat(
            read(
                "",
                "application/json",
                "{\"user\":\"a\",\"pass\":\"p\",\"next\":\"/i?id=7&user=b\"}"))
        .isEqualTo(Map.of("user", "a", "pass", "p"));
  }

  @Test
  void dotsStandForNestingOnly() throws UnreadableException {
    List<String> names = List.of("params.0", "params.1.secret");
    Fields nested =
        fields(names, "", "", "{\"method\":\"login\",\"params\":[42,{\"secret\":\"p\"}]}");
    assertThat(plain(nested, names)).isEqualTo(Map.of("params.0", "42", "params.1.secret", "p"));
    assertThat(fields(names, "", "", "{\"params.0\":\"a\"}").isDoubtful()).isTrue();
  }

  @Test
  void readsMultipartAsBrowsersAndLibrariesWriteIt() throws UnreadableException {
    String library =
        "--b\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Disposition: form-data; name=pass"
            + "\r\nContent-Length: 1\r\n\r\np\r\n--b--";
    assertThat(read("", MULTIPART, part("user", "a") + library))
        .isEqualTo(Map.of("user", "a", "pass", "p"));
    for (String header :
        List.of("Content-Transfer-Encoding: base64", "Content-Disposition: form-data; name=x")) {
      String body = part("user", "YQ==").replace("\r\n\r\n", "\r\n" + header + "\r\n\r\n");
      assertThatExceptionOfType(UnreadableException.class)
          .isThrownBy(() -> read("", MULTIPART, body + "--b--"));
    }
  }

  @Test
  void anyPasswordIsReadFromEveryKindOfBody() throws UnreadableException {
    Random random = new Random(1);
    int[] letters = "ab 0%&=;#+\"'\\{}<>/\u00e9\u65e5\ud83d\ude00".codePoints().toArray();
    for (int i = 0; i < 3000; i++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(12), 0, letters.length)
          .forEach(n -> text.appendCodePoint(letters[n]));
      String password = text.toString();
      String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(password));
      Map<String, String> bodies =
          Map.of(
              "json", "{\"user\":\"a\",\"pass\":\"" + quoted + "\"}",
              "form", "user=a&pass=" + URLEncoder.encode(password, UTF_8));
      for (String body : bodies.values()) {
        assertThat(read("", "", new String(body.getBytes(UTF_8), ISO_8859_1)))
            .containsEntry("pass", password);
      }
      byte[] parts = (part("user", "a") + part("pass", password) + "--b--\r\n").getBytes(UTF_8);
      assertThat(read("", MULTIPART, new String(parts, ISO_8859_1)))
          .containsEntry("pass", password);
    }
  }

  @Test
  void theLargestBodiesOverflowNoStack() {
    for (String unit : List.of("[", "{\"\":", "&", "&%41", "%41", ";", "=", "--b\r\n", "a")) {
      for (String start : List.of("", "{\"a\":\"&", "a=;")) {
        for (String type : List.of("", MULTIPART)) {
          String body = start + unit.repeat(64 * 1024 / unit.length());
          assertThat(readOrNothing("", type, body)).isEmpty();
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"990, 2", "1000, 0"})
  void aLoginWithAThousandOtherFieldsIsUnreadable(int others, int found) {
    String json = "{\"user\":\"a\",\"pass\":\"p\"" + ",\"x\":1".repeat(others) + "}";

    assertThat(readOrNothing("", "", json)).hasSize(found);
    assertThat(readOrNothing("", "", "user=a&pass=p" + "&x=1".repeat(others))).hasSize(found);
  }

  @Test
  void aLongListCountsOnlyWhereAWantedFieldMayLieInIt() {
    String json = "{\"user\":\"a\",\"pass\":\"p\",\"%s\":[" + "1,".repeat(5000) + "1]}";

    assertThat(readOrNothing("", "", json.formatted("vector"))).hasSize(2);
    assertThat(readOrNothing("", "", json.formatted("Us"))).isEmpty();
  }

  @Test
  void aNameThatIsSplitOverNestedObjectsIsStillFound() throws UnreadableException {
    Fields fields = fields(NAMES, "", "", "{\"user\":\"a\",\"_\":{\"US\":{\"e_r\":\"b\"}}}");

    assertThat(fields.valuesOf("user")).containsExactly("a", "b", "a,b");
  }

  static String part(String name, String value) {
    return "--b\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n" + value + "\r\n";
  }

  private static Map<String, String> readOrNothing(String query, String type, String raw) {
    try {
      return read(query, type, raw);
    } catch (UnreadableException e) {
      return Map.of();
    }
  }

  private static Map<String, String> read(String query, String type, String raw)
      throws UnreadableException {
    return plain(fields(NAMES, query, type, raw), NAMES);
  }

  /** Nothing if there is any doubt. */
  private static Map<String, String> plain(Fields fields, List<String> names)
      throws UnreadableException {
    Map<String, String> found = new HashMap<>();
    for (String name : names) {
      fields.valuesOf(name).forEach(value -> found.put(name, value));
    }
    return fields.isDoubtful() ? Map.of() : found;
  }

  static Fields fields(List<String> names, String query, String type, String raw) {
    Fields fields = new Fields(names);
    fields.read(query, type, raw);
    return fields;
  }
}
