package dev.weir.agent.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.agent.status.Reloads;
import dev.weir.config.ConfigException;
import dev.weir.config.Mode;
import dev.weir.config.WeirConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.helpers.NOPLogger;

class ConfigWatcherTest {
  @TempDir Path folder;
  private final List<WeirConfig> applied = new ArrayList<>();
  private Path file;
  private ConfigWatcher watcher;
  private boolean portIsTaken;
  private boolean heapIsFull;

  @BeforeEach
  void start() throws IOException {
    file = Files.writeString(folder.resolve("weir.json"), config("mode: 'off'"));
    watcher = new ConfigWatcher(file, this::apply, NOPLogger.NOP_LOGGER);
    watcher.readFirst();
  }

  @Test
  void fileThatIsOnlyTouchedIsNotApplied() throws IOException {
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    poll(5);
    assertThat(applied).isEmpty();
  }

  @Test
  void changeWithTheSameSizeAndTimeIsSeen() throws IOException {
    FileTime before = Files.getLastModifiedTime(file);
    Files.writeString(file, config("mode: 'OFF'"));
    Files.setLastModifiedTime(file, before);
    poll(5);
    assertThat(applied).hasSize(1);
  }

  @Test
  void validContentThatOnlyOnePollSeesIsNeverApplied() throws IOException {
    Files.writeString(file, config("mode: 'enforce'"));
    poll(1);
    Files.writeString(file, config("mode: 'shadow'"));
    poll(2);
    assertThat(applied).extracting(WeirConfig::mode).containsExactly(Mode.SHADOW);
  }

  @Test
  void swapOfALinkedFolderIsFollowed() throws IOException {
    mount("v1", "mode: 'shadow'");
    Files.delete(file);
    Files.createSymbolicLink(file, Path.of("..data/weir.json"));
    poll(2);
    mount("v2", "mode: 'enforce'");
    poll(2);
    assertThat(applied).extracting(WeirConfig::mode).containsExactly(Mode.SHADOW, Mode.ENFORCE);
  }

  @Test
  void missingFileIsOneFailureUntilItIsBack() throws IOException {
    Files.delete(file);
    poll(10);
    assertThat(watcher.reloads().failed()).isEqualTo(1);
    assertThat(watcher.reloads().problem()).contains("no such file");

    Files.writeString(file, config("mode: 'off'"));
    poll(2);
    assertThat(watcher.reloads()).isEqualTo(new Reloads(1, 1, null));
  }

  @Test
  void gatewayFileThatOnlyAFailedConfigNamesIsWatched() throws IOException {
    Path gateway = Files.writeString(folder.resolve("gateway.json"), "{ gateway: {");
    Files.writeString(file, config("gatewayConfig: 'gateway.json'"));
    poll(4);
    assertThat(watcher.reloads().problem()).contains("gateway.json");

    Files.writeString(gateway, "{ gateway: { trustedProxies: ['10.0.0.5'] } }");
    poll(2);
    Files.writeString(gateway, "{ gateway: { trustedProxies: ['10.0.0.6'] } }");
    poll(2);
    assertThat(applied)
        .extracting(config -> config.trustedProxies().get(0).value())
        .containsExactly("10.0.0.5", "10.0.0.6");
  }

  @Test
  void fileThatTheGatewayFileIncludesIsWatched() throws IOException {
    Path proxies = Files.writeString(folder.resolve("proxies.json"), "['10.0.0.5']");
    Files.writeString(
        folder.resolve("gateway.json"),
        "{ gateway: { trustedProxies: { $include: 'proxies.json' } } }");
    Files.writeString(file, config("gatewayConfig: 'gateway.json'"));
    poll(3);
    Files.writeString(proxies, "['10.0.0.6']");
    poll(2);
    assertThat(applied)
        .extracting(config -> config.trustedProxies().get(0).value())
        .containsExactly("10.0.0.5", "10.0.0.6");
  }

  @Test
  void configThatCouldNotBeAppliedIsTriedAgain() throws IOException {
    portIsTaken = true;
    Files.writeString(file, config("mode: 'shadow'"));
    poll(30);
    assertThat(watcher.reloads()).isEqualTo(new Reloads(0, 1, "port taken"));

    portIsTaken = false;
    poll(30);
    assertThat(watcher.reloads()).isEqualTo(new Reloads(1, 1, null));
  }

  @Test
  void errorDuringAReloadIsShownAndTriedAgain() throws IOException {
    heapIsFull = true;
    Files.writeString(file, config("mode: 'shadow'"));
    poll(2);
    assertThat(watcher.reloads().problem()).contains("OutOfMemoryError");

    heapIsFull = false;
    poll(30);
    assertThat(watcher.reloads()).isEqualTo(new Reloads(1, 1, null));
  }

  /** As Kubernetes updates a mounted ConfigMap. */
  private void mount(String version, String keys) throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve(version)).resolve("weir.json"), config(keys));
    Path link = Files.createSymbolicLink(folder.resolve("..tmp"), Path.of(version));
    Files.move(link, folder.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
  }

  private void apply(WeirConfig config) {
    if (portIsTaken) {
      throw new ConfigException("port taken");
    }
    if (heapIsFull) {
      throw new OutOfMemoryError();
    }
    applied.add(config);
  }

  private void poll(int times) {
    for (int i = 0; i < times; i++) {
      watcher.poll();
    }
  }

  private static String config(String keys) {
    return "{ presets: ['jdk-httpserver'], " + keys + " }";
  }
}
