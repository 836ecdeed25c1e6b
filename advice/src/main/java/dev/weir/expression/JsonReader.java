package dev.weir.expression;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a client's JSON into maps and lists. Jackson loads with this class, at first use. */
final class JsonReader {
  /** Far beyond any real message, and safe to recurse through on a host's thread. */
  static final int MAX_DEPTH = 256;

  // A table of names shared between parses would keep what clients send.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  private JsonReader() {}

  static @Nullable Object read(Object text) {
    // Jackson's exceptions quote the text, so they are not kept as causes.
    try (JsonParser parser = open(text)) {
      if (parser.nextToken() != null) {
        Object value = value(parser);
        if (parser.nextToken() == null) {
          return value;
        }
      }
      throw new ExpressionException("json() needs exactly one JSON value");
    } catch (StreamConstraintsException e) {
      throw new ExpressionException(
          "json() was given JSON nested more than " + MAX_DEPTH + " deep, or a huge token");
    } catch (IOException e) {
      throw new ExpressionException("json() was given malformed JSON");
    }
  }

  private static JsonParser open(Object text) throws IOException {
    if (text instanceof CharSequence chars) {
      return FACTORY.createParser(chars.toString());
    } else if (text instanceof byte[] bytes) {
      return FACTORY.createParser(bytes);
    } else if (text instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(buffer.position(), bytes);
      return FACTORY.createParser(bytes);
    }
    throw new ExpressionException(
        "json() takes a CharSequence, byte[] or ByteBuffer, not " + Operations.typeOf(text));
  }

  private static @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> array(parser);
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  private static Map<String, @Nullable Object> object(JsonParser parser) throws IOException {
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      parser.nextToken();
      entries.put(key, value(parser));
    }
    return entries;
  }

  private static List<@Nullable Object> array(JsonParser parser) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(parser));
    }
    return items;
  }
}
