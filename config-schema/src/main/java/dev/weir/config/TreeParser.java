package dev.weir.config;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;

/** Parses JSON5 into {@link Node}s, on Jackson's streaming parser alone for a quick start. */
record TreeParser(Source source, JsonParser parser) {
  /** Weir's own keys nest four deep, and a gateway's about ten. */
  static final int MAX_DEPTH = 100;

  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          // Without the table of names, Jackson decodes bytes through a Reader: see decode.
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          // The default pool would leave buffers in a thread-local of the host's main thread.
          .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
              JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
          .build();

  /** The file's outermost object. */
  static Node parse(Source source) {
    return parse(source, true);
  }

  /** Without {@code object} the file may hold any value, as an included one may. */
  static Node parse(Source source, boolean object) {
    try {
      String json = new Json5Filter(source, decode(source.bytes())).run().stripTrailing();
      if (json.isEmpty()) {
        throw source.error(1, "the file is empty, or holds only comments. Write its keys in { }.");
      }
      if (object && !json.stripLeading().startsWith("{")) {
        throw source.error(
            lineOfTextAfter(json, 0), "a config starts with {. Write it as JSON5: { key: value }.");
      }
      try (JsonParser parser = JSON.createParser(json)) {
        return new TreeParser(source, parser).document(json);
      }
    } catch (IOException e) {
      throw source.error(1, SyntaxErrors.BAD_ENCODING);
    }
  }

  /** Borrows the Reader with which Jackson would read these bytes: UTF-8, -16 or -32. */
  private static String decode(byte[] bytes) throws IOException {
    try (JsonParser parser = JSON.createParser(bytes)) {
      StringWriter text = new StringWriter();
      ((Reader) parser.getInputSource()).transferTo(text);
      return text.toString();
    }
  }

  private Node document(String json) throws IOException {
    Node root;
    try {
      JsonToken first = parser.nextToken();
      root = new Node(source, null, "", first, parser.getText(), tokenLine());
      if (first.isStructStart()) {
        readChildren(root, 1);
      }
    } catch (JsonProcessingException e) {
      // In a broken file a secret can stand where a key should, so no key is named either.
      throw source.error(parser.currentLocation().getLineNr(), SyntaxErrors.describe(e));
    }
    int end = (int) parser.currentLocation().getCharOffset();
    if (end < json.length()) {
      throw source.error(lineOfTextAfter(json, end), SyntaxErrors.TRAILING_TEXT);
    }
    return root;
  }

  private void readChildren(Node parent, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw source.error(
          tokenLine(), "{ } and [ ] nest more than " + MAX_DEPTH + " deep. Flatten the file.");
    }
    for (JsonToken token = parser.nextToken(); !token.isStructEnd(); token = parser.nextToken()) {
      int line = tokenLine();
      String key = null;
      if (token == JsonToken.FIELD_NAME) {
        key = parser.currentName();
        token = parser.nextToken();
      }
      Node child = parent.add(key, token, parser.getText(), line);
      if (token.isStructStart()) {
        readChildren(child, depth + 1);
      }
    }
  }

  private int tokenLine() {
    return parser.currentTokenLocation().getLineNr();
  }

  private static int lineOfTextAfter(String json, int offset) {
    int start = json.length() - json.substring(offset).stripLeading().length();
    return (int) json.substring(0, start + 1).lines().count();
  }
}
