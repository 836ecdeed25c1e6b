package dev.weir.config;

import com.fasterxml.jackson.core.JsonToken;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A value in a config file that knows its place. Asking for the wrong type is the user's error. */
final class Node {
  private final Source source;
  private final @Nullable Node parent;
  private final String key;
  private final JsonToken type;
  private final String value;
  private final int line;
  private final List<Node> children = new ArrayList<>();

  /** The string as it was written, if variables have been filled in. */
  private @Nullable String template;

  Node(Source source, @Nullable Node parent, String key, JsonToken type, String value, int line) {
    this.source = source;
    this.parent = parent;
    this.key = key;
    this.type = type;
    this.value = value;
    this.line = line;
  }

  /** Appends a member to this object or, without a key, an item to this list. */
  Node add(@Nullable String key, JsonToken type, String value, int line) {
    String name = key == null ? Integer.toString(children.size()) : key;
    Node child = new Node(source, this, name, type, value, line);
    children.add(child);
    return child;
  }

  /** This value under another key, or with other children. Each keeps its own file and line. */
  Node with(String otherKey, List<Node> otherChildren) {
    Node copy = new Node(source, parent, otherKey, type, value, line);
    copy.children.addAll(otherChildren);
    return copy;
  }

  Node filledWith(String text) {
    Node copy = new Node(source, parent, key, type, text, line);
    copy.template = value;
    return copy;
  }

  /** The text of any value, unchecked. */
  String raw() {
    return value;
  }

  /** Its members or items, if it has any. */
  List<Node> children() {
    return children;
  }

  String key() {
    return key;
  }

  boolean isList() {
    return type == JsonToken.START_ARRAY;
  }

  boolean isObject() {
    return type == JsonToken.START_OBJECT;
  }

  boolean isContainer() {
    return type.isStructStart();
  }

  boolean isString() {
    return type == JsonToken.VALUE_STRING;
  }

  boolean isBoolean() {
    return type.isBoolean();
  }

  /** In file order, with any duplicates. */
  List<Node> members() {
    expect(isObject(), "an object in { }");
    return children;
  }

  List<Node> items() {
    expect(isList(), "a list in [ ]");
    return children;
  }

  /** The items of a list, or else this value alone. */
  List<Node> oneOrMany() {
    return isList() ? children : List.of(this);
  }

  /** Never empty, and without the spaces around it. */
  String string() {
    expect(isString(), "a string in quotes");
    String stripped = Words.strip(value);
    if (stripped.isEmpty()) {
      throw safeError("the string is empty. Fill it in or remove it.");
    }
    if (stripped.indexOf(Words.UNDECODED) >= 0) {
      throw error(SyntaxErrors.BAD_ENCODING);
    }
    return stripped;
  }

  Text text() {
    return new Text(string(), at());
  }

  /** One statement, or a list of them. */
  List<Text> statements() {
    List<Text> statements = new ArrayList<>();
    for (Node statement : oneOrMany()) {
      statements.add(statement.text());
    }
    if (statements.isEmpty()) {
      throw error("the list is empty. End it with a return or throw, or remove the key.");
    }
    return List.copyOf(statements);
  }

  /** Its {@link #statements} as one text. */
  Text script() {
    StringJoiner all = new StringJoiner("; ");
    for (Text statement : statements()) {
      String text = statement.value();
      all.add(text.endsWith(";") ? text.substring(0, text.length() - 1) : text);
    }
    return new Text(all.toString(), at());
  }

  /** A copy with the text replaced in every string. */
  Node replacing(String text, String replacement) {
    Node copy = new Node(source, parent, key, type, value.replace(text, replacement), line);
    for (Node child : children) {
      copy.children.add(child.replacing(text, replacement));
    }
    return copy;
  }

  boolean bool() {
    if (template != null) {
      return choice("value", List.of("true", "false")).equals("true");
    }
    expect(isBoolean(), "true or false, without quotes");
    return type == JsonToken.VALUE_TRUE;
  }

  long number(long min, long max) {
    String wanted = "a whole number from " + min + " to " + max;
    expect(type.isNumeric() || template != null, wanted + ", without quotes or a unit");
    long whole;
    try {
      String digits = Words.strip(value);
      BigDecimal number = new BigDecimal(digits);
      // 60.000 is sixty to JSON, and sixty thousand to much of the world.
      if (digits.matches(".*\\.\\d{3}")) {
        throw safeError(
            "must be " + wanted + ", not " + at().shown(value) + ". Write it without a point.");
      }
      whole = number.longValueExact();
    } catch (NumberFormatException | ArithmeticException notWhole) {
      whole = Long.MIN_VALUE;
    }
    if (whole < min || whole > max) {
      throw safeError("must be " + wanted + ", not " + at().shown(Words.show(value)) + ".");
    }
    return whole;
  }

  /** One of the choices, as it is spelt there. */
  String choice(String what, List<String> choices) {
    String choice = Words.find(choices, string());
    if (choice == null) {
      throw safeError(Words.unknown(what, at().shown(string()), choices));
    }
    return choice;
  }

  <E extends Enum<E>> E choice(String what, E[] constants) {
    List<String> spellings = Words.spellings(constants);
    return constants[spellings.indexOf(choice(what, spellings))];
  }

  ConfigException error(String problem) {
    return new ConfigException(at(), problem);
  }

  /** For a problem that does not quote the value, and so can be shown whatever its origin. */
  ConfigException safeError(String problem) {
    return new ConfigException(at() + ": " + problem);
  }

  Location at() {
    return new Location(source.name(), line, path(), template);
  }

  private String path() {
    if (parent == null) {
      return "";
    }
    String above = parent.path();
    if (parent.isList()) {
      return above + "[" + key + "]";
    }
    return (above.isEmpty() ? "" : above + ".") + Words.show(key);
  }

  private void expect(boolean met, String wanted) {
    if (!met) {
      throw safeError("must be " + wanted + ", but is " + typeName() + ".");
    }
  }

  private String typeName() {
    return switch (type) {
      case START_OBJECT -> "an object";
      case START_ARRAY -> "a list";
      case VALUE_STRING -> "a string";
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "a number";
      default -> value;
    };
  }
}
