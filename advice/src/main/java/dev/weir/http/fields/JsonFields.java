package dev.weir.http.fields;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;

/** Offers each value of a JSON body under its path, such as {@code params.name}. */
final class JsonFields {
  // A table of names shared between parses would keep what clients send.
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  /** Longer than any real field's path. It bounds the work and the depth of the recursion. */
  private static final int MAX_PATH = 128;

  private JsonFields() {}

  static void read(String json, Fields fields) throws IOException, UnreadableException {
    try (JsonParser parser = FACTORY.createParser(json.toCharArray())) {
      parser.nextToken();
      readChildren(parser, "", fields);
      UnreadableException.require(parser.nextToken() == null, "text after the JSON");
    }
  }

  private static void readChildren(JsonParser parser, String prefix, Fields fields)
      throws IOException, UnreadableException {
    boolean isArray = parser.isExpectedStartArrayToken();
    for (int index = 0; !parser.nextValue().isStructEnd(); index++) {
      fields.noteField();
      JsonToken token = parser.currentToken();
      // A key with a dot must not pass for two nested ones.
      String path =
          prefix.concat(isArray ? Integer.toString(index) : parser.currentName().replace('.', '_'));
      if (token != JsonToken.VALUE_NULL && fields.wants(path)) {
        fields.offer(path, token.isScalarValue() ? parser.getText() : null);
      }
      if (token.isStructStart() && path.length() < MAX_PATH && fields.wantsWithin(path)) {
        readChildren(parser, path + ".", fields);
      } else {
        parser.skipChildren();
      }
    }
  }
}
