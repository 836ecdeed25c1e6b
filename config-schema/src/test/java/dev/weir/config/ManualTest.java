package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.config.SchemaKeys.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Holds the manual's key reference to the schema, which {@link SchemaTest} holds to the reader. */
class ManualTest extends ConfigFixture {
  private final String page;
  private final Map<String, String> rows;
  private final List<Key> keys =
      SchemaKeys.all().stream()
          .filter(key -> !key.value().isObject() && !key.path().matches(".*\\.\\d.*"))
          .toList();

  ManualTest() throws IOException {
    page = Files.readString(Path.of("../docs/configuration.md"));
    rows =
        Pattern.compile("(?m)^\\| `([^`]+)` \\|(.*)")
            .matcher(page)
            .results()
            .collect(Collectors.toMap(row -> row.group(1), row -> row.group(2)));
  }

  @Test
  void listsExactlyTheKeysThatExist() {
    assertThat(rows.keySet()).isEqualTo(keys.stream().map(Key::path).collect(Collectors.toSet()));
  }

  @Test
  void givesTheDefaultsChoicesAndCaps() {
    for (Key key : keys) {
      String row = rows.get(key.path());
      JsonNode rule = key.rule();
      if (rule.has("default")) {
        assertThat(row).as(key.path()).startsWith(" `" + rule.get("default") + "` |");
      }
      for (JsonNode choice : rule.at("/items/enum")) {
        assertThat(row).contains("`" + choice.asString() + "`");
      }
      if (rule.has("maximum") && !key.path().endsWith("port")) {
        assertThat(key.path().endsWith("Ms") ? page : row)
            .containsPattern(" " + rule.get("maximum") + "\\b");
      }
    }
  }

  @Test
  void itsExamplesAreValid() {
    write("openclaw.json", "{}");
    assertThat(Pattern.compile("(?s)```json5\n(.*?)```").matcher(page).results())
        .isNotEmpty()
        .allSatisfy(example -> assertThat(read(example.group(1)).bindings()).isNotEmpty());
  }

  @Test
  void showsARealError() {
    assertThat(page).contains(fault("{\n\n gateway: { auth: { rateLimit: { lockoutMS: 1 } } } }"));
  }
}
