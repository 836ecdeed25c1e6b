package dev.weir.e2e.operating;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** fail2ban's own tools, on the filter and the jail of the manual. No server runs. */
final class Fail2ban {
  private Fail2ban() {}

  /** The address of each line that the filter matches. */
  static List<String> bans(String log) throws IOException {
    Path filter = Scratch.file("weir.conf", Operator.manualBlock("logs.md", "ini", 1));
    Path file = Scratch.file("weir.log", log + "\n");
    return run("fail2ban-regex", "--out=ip", file.toString(), filter.toString()).lines().toList();
  }

  /**
   * The commands that the jail comes to, over the defaults of the installed package and those that
   * Ubuntu 24.04 adds.
   */
  static String jail() throws IOException {
    requireInstalled();
    Path folder = Scratch.directory();
    for (String name :
        List.of(
            "fail2ban.conf", "jail.conf", "action.d", "paths-common.conf", "paths-debian.conf")) {
      Files.createSymbolicLink(folder.resolve(name), Path.of("/etc/fail2ban", name));
    }
    Files.writeString(
        Files.createDirectory(folder.resolve("filter.d")).resolve("weir.conf"),
        Operator.manualBlock("logs.md", "ini", 1));
    Files.writeString(
        Files.createDirectory(folder.resolve("jail.d")).resolve("weir.conf"),
        Operator.manualBlock("logs.md", "ini", 2)
            .replace("/var/log/weir/weir.log", Scratch.file("weir.log", "").toString()));
    Files.writeString(
        folder.resolve("jail.d/defaults-debian.conf"),
        """
        [DEFAULT]
        backend = systemd
        banaction = nftables
        banaction_allports = nftables[type=allports]
        """);
    return run("fail2ban-client", "-c", folder.toString(), "-d");
  }

  private static String run(String... command) {
    requireInstalled();
    try (RunningProcess tool = RunningProcess.start(new ProcessBuilder(command))) {
      return tool.awaitExit().requireSuccess().out();
    }
  }

  private static void requireInstalled() {
    assumeTrue(Operator.isOnPath("fail2ban-regex"), "fail2ban is not installed");
  }
}
