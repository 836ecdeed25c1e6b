package dev.weir.http.fields;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.net.URLEncoder;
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
          ``              | ``                       | {"user":"a","user":"b","pass":"p"}
          ``              | ``                       | {"user":"a","USER":"b","pass":"p"}
          ``              | ``                       | {"user":"a","u\\u017fer":"b","pass":"p"}
          ``              | ``                       | {"User":"a","pass":"p"}
          ``              | ``                       | {"user":["a"],"pass":"p"}
          ``              | ``                       | {"user":"a","pass":1.0}
          ``              | ``                       | {"user":"a","pass":"p"}{"user":"b"}
          ``              | ``                       | {"user":"\u00c1\u00a1","pass":"p"}
          ``              | ``                       | {"user":"a","pass":"p","x":"&user=b&"}
          ``              | ``                       | /*=*/{user:'b',x:'&user=a&pass=p&'}
          ``              | ``                       | <x y="&user=a&pass=p&"><user>b</user></x>
          user=b          | ``                       | {"user":"a","pass":"p"}
          user=a&pass=p   | ``                       | ["b","guess"]
          ``              | ``                       | user=a&pass=p&user=b
          ``              | ``                       | user=a&pass=p&_user=b
          ``              | ``                       | x=1;user=b&user=a&pass=p
          ``              | ``                       | =user=b&user=a&pass=p
          ``              | ``                       | %u0075ser=b&user=a&pass=p
          ``              | ``                       | user=a&pass=p;1
          ``              | ``                       | user=a%&pass=p
          ``              | ``                       | user=a&pass=p&_method=GET
          ``              | ``                       | user=a&pass=p&_charset_=cp037
          ``              | form; charset=cp037      | user=a&pass=p
          ``              | form; charset=none       | user=a&pass=p
          ``              | form; charset=latin1     | user=%C3%A9&pass=p
          ``              | form; x=multipart/mixed  | user=a&pass=p
          """)
  void rejectsWhatAnApplicationMayReadOtherwise(String query, String type, String body) {
    assertThatExceptionOfType(UnreadableException.class).isThrownBy(() -> read(query, type, body));
  }

  @Test
  void dotsStandForNestingOnly() throws UnreadableException {
    List<String> names = List.of("params.0", "params.1.secret");
    byte[] nested = "{\"method\":\"login\",\"params\":[42,{\"secret\":\"p\"}]}".getBytes(UTF_8);
    assertThat(Fields.read(names, "", "", nested))
        .isEqualTo(Map.of("params.0", "42", "params.1.secret", "p"));
    assertThatExceptionOfType(UnreadableException.class)
        .isThrownBy(() -> Fields.read(names, "", "", "{\"params.0\":\"a\"}".getBytes(UTF_8)));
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
        assertThat(Fields.read(NAMES, "", "", body.getBytes(UTF_8)))
            .containsEntry("pass", password);
      }
      byte[] parts = (part("user", "a") + part("pass", password) + "--b--\r\n").getBytes(UTF_8);
      assertThat(Fields.read(NAMES, "", MULTIPART, parts)).containsEntry("pass", password);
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

  static String part(String name, String value) {
    return "--b\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n" + value + "\r\n";
  }

  static Map<String, String> readOrNothing(String query, String type, String raw) {
    try {
      return read(query, type, raw);
    } catch (UnreadableException e) {
      return Map.of();
    }
  }

  private static Map<String, String> read(String query, String type, String raw)
      throws UnreadableException {
    return Fields.read(NAMES, query, type, raw.getBytes(ISO_8859_1));
  }
}
