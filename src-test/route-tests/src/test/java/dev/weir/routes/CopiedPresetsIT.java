package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Copies of 0.1.0's presets name OAuth2's classes, which these applications do not have. */
class CopiedPresetsIT {
  @ParameterizedTest
  @CsvSource({"spring, copied-preset.json", "webflux, copied-webflux-preset.json"})
  void countsWrongPasswordsAndNoRightOnes(String module, String file) throws IOException {
    Path copy = Project.file("src-test/preset-tests/src/test/resources/0.1.0/" + file);
    String proxy = "gateway: { trustedProxies: ['127.0.0.1'] }, imports:";
    String text = Files.readString(copy).replaceAll("gateway:.*", "").replace("imports:", proxy);
    Jvm jvm = Jvm.jar(Site.jar(module)).agentConfig(Scratch.file("weir.json", text));

    try (Site site = new Site(jvm, "/app")) {
      assertThat(statuses(site.newClient().basic("alice", "right"))).containsOnly(200);
      assertThat(statuses(site.newClient().basic("alice", "wrong"))).endsWith(401, 429, 429);
      assertThat(site.process.output()).doesNotContain("\" failed: ");
    }
  }

  private static int[] statuses(Http client) {
    return IntStream.generate(() -> client.get("/app/user/x").status()).limit(12).toArray();
  }
}
