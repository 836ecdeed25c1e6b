package dev.weir.demo;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reading and building the JSON that the gateway exchanges. */
final class Json {
  static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** Text that is not JSON reads as a missing node, which has no fields. */
  static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  /** A field's text; null if it is absent, empty or of another type. */
  static @Nullable String text(JsonNode parent, String field) {
    String text = parent.path(field).textValue();
    return text == null || text.isEmpty() ? null : text;
  }

  static Set<String> texts(JsonNode parent, String field) {
    Set<String> texts = new TreeSet<>();
    parent.path(field).forEach(element -> texts.add(element.asText()));
    return texts;
  }
}
