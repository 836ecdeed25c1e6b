package dev.weir.config;

import dev.weir.config.Definitions.Definition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the defined names and the terms of stacks in an expression, so that nothing after the
 * config's reader knows of either.
 */
final class Expander {
  /** The name under which a binding reads the request of its stack. */
  static final String HTTP = "http";

  /** Far beyond any real chain of definitions, so it means that one uses itself. */
  private static final int MAX_DEPTH = 32;

  /** Stops definitions that double each other long before they fill the heap. */
  private static final int MAX_LENGTH = 65_536;

  /**
   * What the names in a piece of source mean.
   *
   * @param exported consulted after {@code own}, and already written out
   * @param stacks the stacks that it may name, as in {@code tomcat.peer($0)}
   * @param http null in a binding without a stack
   */
  record Names(
      Definitions own, Map<String, String> exported, @Nullable Stacks stacks, @Nullable Http http) {
    /** These names, with {@code http} for a request that is already written out. */
    Names with(Stack stack, Text request) {
      return new Names(own, exported, stacks, new Http(stack, operand(request.value())));
    }
  }

  /** A stack with the expression for its request, which is the first argument of each term. */
  record Http(Stack stack, String request) {}

  private final String source;
  private final Names names;
  private final Map<String, String> arguments;
  private final Location at;
  private final int depth;
  private int position;

  private Expander(
      String source, Names names, Map<String, String> arguments, Location at, int depth) {
    this.source = source;
    this.names = names;
    this.arguments = arguments;
    this.at = at;
    this.depth = depth;
  }

  static Text expand(Text text, Names names) {
    return expand(text, names, Map.of());
  }

  /**
   * @param arguments further names, each for one operand
   */
  static Text expand(Text text, Names names, Map<String, String> arguments) {
    String expanded = new Expander(text.value(), names, arguments, text.at(), 0).upTo("");
    return new Text(expanded, text.at(), text.written());
  }

  /** Expands up to the first of these characters that is outside strings and parentheses. */
  private String upTo(String stops) {
    StringBuilder out = new StringBuilder();
    int open = 0;
    boolean afterDot = false;
    while (position < source.length() && (open > 0 || stops.indexOf(peek()) < 0)) {
      char c = peek();
      if (c == '\'' || c == '"') {
        out.append(string());
      } else if (Character.isJavaIdentifierPart(c) && !Character.isIdentifierIgnorable(c)) {
        out.append(afterDot ? word() : meaningOf(word()));
      } else {
        open += c == '(' ? 1 : c == ')' ? -1 : 0;
        out.append(source.charAt(position++));
      }
      afterDot = c == '.' || (afterDot && Character.isWhitespace(c));
      if (depth > 0 && out.length() > MAX_LENGTH) {
        throw error("this is too long once its defined names are written out. Simplify them.");
      }
    }
    return out.toString();
  }

  private String meaningOf(String word) {
    if (peek() != '(' && arguments.containsKey(word)) {
      return arguments.get(word);
    }
    if (names.own().names().contains(word)) {
      return call(word, word, names, new ArrayList<>());
    }
    Http http = names.http();
    if (peek() == '.' && http != null && word.equals(HTTP)) {
      return term(word, http.stack(), new ArrayList<>(List.of(http.request())));
    }
    Stacks stacks = names.stacks();
    if (peek() == '.' && stacks != null && Stacks.NAMES.contains(word)) {
      return term(word, stacks.get(word), new ArrayList<>());
    }
    return names.exported().getOrDefault(word, word);
  }

  private String term(String prefix, Stack stack, List<String> values) {
    position++;
    String term = word();
    if (!stack.terms().own().names().contains(term)) {
      throw error(Words.unknown("term of " + prefix, term, Stack.TERMS));
    }
    return call(prefix + "." + term, term, stack.terms(), values);
  }

  private String call(String written, String name, Names scope, List<String> values) {
    int implied = values.size();
    readArguments(values);
    Definition definition = scope.own().find(name, values.size());
    if (definition == null) {
      int count = values.size() - implied;
      String given = count == 1 ? "1 argument" : count + " arguments";
      throw error(written + " is not defined with " + given + ". Write it as its definition does.");
    }
    if (depth == MAX_DEPTH) {
      throw error(written + " is defined in terms of itself. Write it without.");
    }
    Map<String, String> bound = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      bound.put(definition.parameters().get(i), values.get(i));
    }
    return new Expander(definition.body(), scope, bound, at, depth + 1).upTo("");
  }

  private void readArguments(List<String> values) {
    if (peek() != '(') {
      return;
    }
    do {
      position++;
      String value = Words.strip(upTo(",)"));
      if (!value.isEmpty()) {
        values.add(operand(value));
      }
    } while (peek() == ',');
    if (peek() != ')') {
      throw error("a ( is never closed. Add the ).");
    }
    position++;
  }

  /** The expression as one operand of any other. */
  static String operand(String expression) {
    return Words.isIdentifier(expression) ? expression : "(" + expression + ")";
  }

  private String word() {
    int start = position;
    while (Character.isJavaIdentifierPart(peek()) && !Character.isIdentifierIgnorable(peek())) {
      position++;
    }
    return source.substring(start, position);
  }

  /** One that never ends is left for the parser to report. */
  private String string() {
    int start = position;
    char quote = source.charAt(position++);
    while (position < source.length() && peek() != quote) {
      position += peek() == '\\' ? 2 : 1;
    }
    position = Math.min(position + 1, source.length());
    return source.substring(start, position);
  }

  /** NUL past the end. */
  private char peek() {
    return position < source.length() ? source.charAt(position) : '\0';
  }

  private ConfigException error(String problem) {
    return new ConfigException(at, problem);
  }
}
