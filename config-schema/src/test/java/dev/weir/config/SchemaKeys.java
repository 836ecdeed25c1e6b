package dev.weir.config;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Pairs each value of the sample that uses every key with the part of the schema for it. */
final class SchemaKeys {
  static final JsonNode SCHEMA =
      JsonMapper.shared().readTree(ConfigFixture.resource("/weir.schema.json"));
  static final JsonNode SAMPLE =
      JsonMapper.shared().readTree(ConfigFixture.resource("every-key.json"));

  record Key(JsonPointer pointer, JsonNode value, JsonNode rule) {
    /** As the manual spells it. */
    String path() {
      return pointer
          .toString()
          .substring(1)
          .replace('/', '.')
          .replaceFirst("^limits\\.\\w+", "limits.NAME");
    }
  }

  private SchemaKeys() {}

  /** Everything below the root. */
  static List<Key> all() {
    List<Key> keys = new ArrayList<>();
    collect(JsonPointer.empty(), SAMPLE, SCHEMA, keys);
    return keys.subList(1, keys.size());
  }

  private static void collect(JsonPointer pointer, JsonNode value, JsonNode rule, List<Key> keys) {
    JsonNode resolved = resolve(rule, value);
    keys.add(new Key(pointer, value, resolved));
    for (String name : value.propertyNames()) {
      JsonNode named = resolved.path("properties").path(name);
      JsonNode member = named.isMissingNode() ? resolved.path("additionalProperties") : named;
      collect(pointer.appendProperty(name), value.get(name), member, keys);
    }
    for (int i = 0; value.isArray() && i < value.size(); i++) {
      collect(pointer.appendIndex(i), value.get(i), resolved.path("items"), keys);
    }
  }

  static JsonNode resolve(JsonNode rule, JsonNode value) {
    if (rule.has("oneOf") && value.has("kind")) {
      return SCHEMA.get("definitions").get(value.get("kind").asString());
    }
    return rule.has("$ref") ? SCHEMA.at(rule.get("$ref").asString().substring(1)) : rule;
  }
}
