package dev.weir.agent.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessesTest {
  @Test
  void knowsTheJavaLauncherOnEverySystem() {
    assertThat(List.of("/usr/bin/java", "C:\\Program Files\\jdk\\bin\\java.exe", "C:\\JAVAW.EXE"))
        .allMatch(Processes::isJavaLauncher);
    assertThat(List.of("", "/usr/bin/notjava", "C:\\java\\cmd.exe", "C:\\jdk\\bin\\javac.exe"))
        .noneMatch(Processes::isJavaLauncher);
  }
}
