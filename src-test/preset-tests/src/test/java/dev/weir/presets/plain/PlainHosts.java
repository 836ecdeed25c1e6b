package dev.weir.presets.plain;

import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import java.nio.file.Path;

/** The stock applications of {@code src-test/hosts/plain}. */
public final class PlainHosts {
  private PlainHosts() {}

  public static Jvm jvm(String module) {
    return Jvm.jar(jar(module)).directory(Scratch.directory());
  }

  static Path jar(String module) {
    return Project.file("src-test/hosts/plain/" + module + "/target/app.jar");
  }
}
