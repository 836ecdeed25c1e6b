package dev.weir.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UntidyInputTest extends ConfigFixture {
  private static final String TIDY = "// café\n{\n  mode: 'off',\n  log: { file: 'a.log' },\n}\n";

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void readsUnicodeWithAndWithoutAByteOrderMark(String charset) {
    for (String mark : new String[] {"", "\ufeff"}) {
      String text = mark + "// c\n{ bindings: [{ method: 'a.Größe#c', limit: 'restart' }] }";
      WeirConfig config =
          ConfigReader.read(write("weir.json", text.getBytes(Charset.forName(charset))));
      assertThat(config.bindings().get(0).method().className()).isEqualTo("a.Größe");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void countsLinesWhateverEndsThem(String end) {
    assertThat(fault(TIDY.replace("file", "fiel").replace("\n", end)))
        .startsWith("weir.json:4: log.fiel");
  }

  @Test
  void aLongFileIsDecodedLikeAShortOne() {
    String padded = "\ufeff/*" + "é".repeat(50_000) + "*/" + TIDY;
    assertThat(read(padded)).isEqualTo(read(TIDY));
  }

  @Test
  void countsContinuedLines() {
    assertThat(fault("{ mode: 'o\\\r\nff', /*\n*/ x: 1 }")).startsWith("weir.json:3: x: ");
  }

  @Test
  void aLatin1ByteIsHarmlessInACommentButNotInAValue() {
    assertThat(ConfigReader.read(write("weir.json", TIDY.getBytes(ISO_8859_1))))
        .isEqualTo(read(TIDY));
    assertThat(fault(write("weir.json", TIDY.replace("a.log", "é.log").getBytes(ISO_8859_1))))
        .isEqualTo("weir.json:4: log.file: this is not valid UTF-8 text. Save the file as UTF-8.");
  }

  @Test
  void ignoresLetterCaseOfChoicesAndStraySpaces() {
    assertThat(read("{\u00a0mode\u00a0:\u00a0' OFF\u00a0',\u200b\flog: { file: '\ta.log ' } }"))
        .isEqualTo(read(TIDY));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                 | 1: the file is empty
          // nothing                         | 1: the file is empty
          ¶mode: 'off'                       | 2: a config starts with {
          [{ mode: 'off' }]                  | 1: a config starts with {
          {¶mode: 'off',¶¶                   | 2: the file ends before its last }
          {¶mode: 'of                        | 2: a string is not closed
          {¶/* mode: 'off'¶}                 | 2: a comment is never closed
          { mode: 'off' }¶¶}                 | 3: text follows the }
          { mode: 'off' };                   | 1: text follows the }
          { mode: “off” }                    | 1: a typographic quote
          { mode: "off” }                    | 1: a typographic quote
          { \033[32mmode: 'off' }            | 1: there is a control character
          {¶# note¶}                         | 2: # does not start a comment
          {¶mode: off¶}                      | 2: a value is a bare word
          { mode: 'off'¶allow: [] }          | 2: a comma is missing
          { mode = 'off' }                   | 1: a key has no colon
          { mode: 'off',, }                  | 1: a key is expected
          { mode: , }                        | 1: a value is expected
          { allow: ['a' }                    | 1: this bracket does not match
          { metrics: { port: 080 } }         | 1: a number is malformed
          { metrics: { port: 9,464 } }       | 1: a key has no colon
          { metrics: { port: '9464' } }      | 1: metrics.port: must be a whole number from 0 to 65535, without quotes
          { log: { file: 'C:\\logs' } }      | 1: a backslash in a string
          { log: { file: 'C:\\users' } }     | 1: a backslash in a string
          { log: { file: 'C:\\temp' } }      | 1: log.file: a backslash in a string
          { 'mode\u00a0': 'off' }            | 1: mode\\u00a0: unknown key "mode\\u00a0". Did you mean "mode"?
          """)
  void namesTheLineAndTheCause(String text, String message) {
    assertThat(fault(text.replace('¶', '\n'))).startsWith("weir.json:" + message);
  }

  @Test
  void noHalfWrittenFileIsTakenForAWholeOne() {
    for (int length = 0; length <= TIDY.lastIndexOf('}'); length++) {
      assertThat(fault(TIDY.substring(0, length)))
          .containsAnyOf("is empty", "half written", "not closed", "starts with {", "bare word");
    }
  }

  @Test
  void saysWhyAFileCannotBeRead() {
    assertThat(fault(folder.resolve("absent.json"))).contains("absent.json: there is no such file");
    assertThat(fault(folder)).contains("it is a directory");
  }

  @Test
  void boundsSizeAndNesting() {
    assertThat(fault(write("weir.json", new byte[Source.MAX_BYTES + 1])))
        .contains("larger than 4 MiB");
    assertThat(fault("{ a: " + "[".repeat(10_000))).contains("nest more than 100 deep");
    assertThat(fault("{ a: " + "9".repeat(10_000) + " }")).contains("far too long");
  }
}
