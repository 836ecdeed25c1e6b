package dev.weir.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefusalPageTest extends ConfigFixture {
  private static final String CONFIG = "{ presets: 'auto', refusalPage: 'wait.html' }";

  @Test
  void aByteOrderMarkIsDropped() {
    write("wait.html", "\ufeff<p>R\u00e9essayez dans {seconds} s.");
    assertThat(read(CONFIG).refusalPage()).isEqualTo("<p>R\u00e9essayez dans {seconds} s.");
  }

  @Test
  void aBadFileIsNamedWithItsCause() throws IOException {
    assertThat(fault(CONFIG)).contains("refusalPage", "wait.html", "there is no such file");
    write("wait.html", " \n");
    assertThat(fault(CONFIG)).contains("weir.json:1: refusalPage: the page is empty");
    write("wait.html", "x".repeat(65_537));
    assertThat(fault(CONFIG)).contains("larger than 64 KiB");
    for (byte[] bytes : List.of("<p>\u00e9t".getBytes(ISO_8859_1), "<p>".getBytes(UTF_16LE))) {
      Files.write(folder.resolve("wait.html"), bytes);
      assertThat(fault(CONFIG)).contains("not text in UTF-8");
    }
  }
}
