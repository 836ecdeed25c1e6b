package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigReader;
import dev.weir.config.Hook;
import dev.weir.config.Term;
import dev.weir.expression.Expression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for the hooks of every stack, under a config that needs them all. */
class HooksTest {
  private static final String CONFIG =
      """
      { presets: "auto",
        limits: { all: { kind: "concurrency", routes: ["/**"], per: ["user"], maxConcurrent: 1 } },
        logins: [{ route: "POST /a", credential: "p", right: "body == ''" }] }
      """;

  private static List<BindingConfig> hooks;

  @BeforeAll
  static void read(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("weir.json"), CONFIG);
    hooks = ConfigReader.read(file).bindings().stream().filter(b -> b.hook() != null).toList();
  }

  @Test
  void noMethodIsHookedTwiceForOneStep() {
    assertThat(hooks)
        .flatMap(b -> b.hook().steps().stream().map(step -> b.method() + " " + step).toList())
        .hasSizeGreaterThan(100)
        .doesNotHaveDuplicates();
  }

  @Test
  void everyTermParses() {
    assertThat(hooks)
        .flatMap(binding -> binding.hook().terms().values())
        .allSatisfy(term -> Expression.parseStatements(List.of(term.value())));
  }

  /** A misspelt key would otherwise pass for a callback, and its term would silently be missing. */
  @Test
  void everyKeyIsATermOrACallbackThatAnotherNames() {
    List<String> known = Arrays.stream(Term.values()).map(Term::key).toList();
    for (BindingConfig binding : hooks) {
      Hook hook = binding.hook();
      assertThat(hook.terms().keySet())
          .filteredOn(key -> !known.contains(key))
          .as("%s", binding.method())
          .allMatch(
              key ->
                  hook.terms().values().stream()
                      .anyMatch(term -> term.value().contains("'" + key + "'")));
    }
  }
}
