package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.weir.config.SchemaKeys.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds the reader and the schema to each other, by changing one value of a sample at a time. */
class SchemaTest extends ConfigFixture {
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(SchemaKeys.SCHEMA);
  private static final List<Key> KEYS = SchemaKeys.all();

  @BeforeEach
  void writeGatewayFile() {
    write("openclaw.json", "{}");
  }

  @Test
  void bothAcceptTheSample() {
    assertThat(SCHEMA.validate(SchemaKeys.SAMPLE)).isEmpty();
    assertThat(tryRead(SchemaKeys.SAMPLE)).isPresent();
  }

  @Test
  void bothKnowTheSameKeys() {
    assertKeys("", ConfigReader.KEYS);
    assertKeys("/properties/gateway", GatewayBlock.KEYS);
    assertKeys("/properties/gateway/properties/auth", GatewayBlock.AUTH_KEYS);
    assertKeys(
        "/properties/gateway/properties/auth/properties/rateLimit", GatewayBlock.RATE_LIMIT_KEYS);
    assertKeys("/properties/limits", List.copyOf(readKeys("").limits().keySet()));
    assertKeys("/properties/log", ConfigReader.LOG_KEYS);
    assertKeys("/properties/metrics", ConfigReader.METRICS_KEYS);
    assertKeys("/properties/cluster", ClusterReader.KEYS);
    assertKeys("/definitions/lockout", LimitsReader.LOCKOUT_KEYS);
    assertKeys("/definitions/budget", LimitsReader.BUDGET_KEYS);
    assertKeys("/definitions/concurrency", LimitsReader.CONCURRENCY_KEYS);
    assertKeys("/definitions/cooldown", LimitsReader.COOLDOWN_KEYS);
    assertKeys("/definitions/login", LoginsReader.KEYS);
    assertKeys("/definitions/binding", BindingsReader.KEYS);
  }

  @Test
  void bothKnowTheSameChoices() {
    assertChoices("/properties/mode/anyOf/0", Words.spellings(Mode.values()));
    assertChoices("/definitions/limitMode/anyOf/0", Words.spellings(Mode.values()));
    assertChoices("/properties/presets/items", Presets.names());
    assertChoices(
        "/properties/log/properties/format/anyOf/0", Words.spellings(LogConfig.Format.values()));
    assertChoices("/definitions/per/items/anyOf/0", Words.spellings(KeyPart.values()));
    assertChoices(
        "/definitions/budget/properties/window", Words.spellings(QuotaConfig.Window.values()));
    assertChoices(
        "/definitions/budget/properties/refill", Words.spellings(LimitConfig.Refill.values()));
  }

  @Test
  void theSampleUsesEveryKeyAndTheSchemaDescribesIt() {
    List<JsonNode> used = KEYS.stream().map(Key::rule).toList();
    assertDescribedAndUsed(SchemaKeys.SCHEMA.get("properties"), used);
    assertDescribedAndUsed(SchemaKeys.SCHEMA.get("definitions"), used);
  }

  private static void assertDescribedAndUsed(JsonNode properties, List<JsonNode> used) {
    for (JsonNode rule : properties) {
      JsonNode resolved = SchemaKeys.resolve(rule, rule);
      assertThat(used).contains(resolved);
      assertThat(resolved.path("description").asString("")).as("%s", resolved).isNotBlank();
      assertDescribedAndUsed(resolved.path("properties"), used);
    }
  }

  @Test
  void bothRefuseWrongTypesAndUnknownKeys() {
    for (Key key : KEYS) {
      if (key.path().equals("$schema")) {
        continue;
      }
      assertBoth(false, key, key.value().isString() ? "''" : "null");
      assertBoth(false, key, key.value().isNumber() ? "1.5" : "7");
      if (key.value() instanceof ObjectNode object) {
        // In a table of numbers any name will do, so there the surprise is its value.
        int surprise = key.path().matches(".*\\.(plans|overrides)") ? -1 : 1;
        assertBoth(false, key, object.deepCopy().put("surprise", surprise).toString());
      }
    }
  }

  @Test
  void editorsAcceptAVariableForNumbersModesAndTheCluster() {
    String config =
        """
        { "mode": "${env:A}", "guard": "${env:A}", "metrics": { "port": "${env:A}" },
          "cluster": { "url": "${env:A}", "name": "shop-${env:A}" } }
        """;
    assertThat(SCHEMA.validate(JsonMapper.shared().readTree(config))).isEmpty();
  }

  @Test
  void bothHaveTheSameRanges() {
    List<Key> numbers = KEYS.stream().filter(key -> key.value().isNumber()).toList();
    assertThat(numbers).isNotEmpty();
    for (Key key : numbers) {
      long min = key.rule().get("minimum").asLong();
      long max = key.rule().get("maximum").asLong();
      for (long number : new long[] {min - 1, min, max, max + 1}) {
        assertBoth(number >= min && number <= max, key, Long.toString(number));
      }
    }
  }

  @Test
  void bothRequireTheSameKeysAndFillTheSameDefaults() {
    for (Key key : KEYS) {
      if (!(SchemaKeys.SAMPLE.at(key.pointer().head()) instanceof ObjectNode)) {
        continue;
      }
      JsonNode without = changed(key, null);
      Optional<WeirConfig> config = tryRead(without);
      // The schema cannot see whether bindings fit their limits, so there it may be the laxer.
      if (config.isPresent()
          || !key.path().matches("bindings.*|limits(\\.NAME(\\.per|\\.plan.*|\\.routes)?)?")) {
        assertThat(SCHEMA.validate(without).isEmpty()).as(key.path()).isEqualTo(config.isPresent());
      }
      if (key.rule().has("default")) {
        assertThat(tryRead(changed(key, key.rule().get("default"))))
            .as(key.path())
            .isEqualTo(config);
      }
    }
  }

  private void assertBoth(boolean accept, Key key, String json) {
    JsonNode config = changed(key, JsonMapper.shared().readTree(json.replace('\'', '"')));
    assertThat(List.of(tryRead(config).isPresent(), SCHEMA.validate(config).isEmpty()))
        .as("whether reader and schema accept %s = %s", key.pointer(), json)
        .containsExactly(accept, accept);
  }

  private static JsonNode changed(Key key, JsonNode valueOrNull) {
    JsonNode copy = SchemaKeys.SAMPLE.deepCopy();
    JsonNode parent = copy.at(key.pointer().head());
    String name = key.pointer().last().getMatchingProperty();
    if (parent instanceof ArrayNode list) {
      list.set(Integer.parseInt(name), valueOrNull);
    } else if (valueOrNull == null) {
      ((ObjectNode) parent).remove(name);
    } else {
      ((ObjectNode) parent).set(name, valueOrNull);
    }
    return copy;
  }

  private Optional<WeirConfig> tryRead(JsonNode config) {
    try {
      return Optional.of(read(config.toString()));
    } catch (ConfigException refused) {
      return Optional.empty();
    }
  }

  private static void assertKeys(String pointer, List<String> keys) {
    assertThat(SchemaKeys.SCHEMA.at(pointer + "/properties").propertyNames())
        .containsExactlyInAnyOrderElementsOf(keys);
  }

  private static void assertChoices(String pointer, List<String> choices) {
    List<String> listed = new ArrayList<>();
    SchemaKeys.SCHEMA.at(pointer + "/enum").forEach(choice -> listed.add(choice.asString()));
    assertThat(listed).containsExactlyInAnyOrderElementsOf(choices);
  }
}
