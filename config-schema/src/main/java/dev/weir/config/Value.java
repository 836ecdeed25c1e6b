package dev.weir.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A named value of a request, such as {@code cookie:tenant}. */
public record Value(Kind kind, String name) {
  /** In an expression, a value is a function of its name. */
  private static final Pattern CALL =
      Pattern.compile(
          "(?<![\\w.])request\\.get\\('([A-Z]+)', *\\(?(?:(['\"])([^'\"]+)\\2\\)?\\))?");

  /** The characters of a token in RFC 9110. */
  private static final String HEADER_NAME = Words.LETTERS_AND_DIGITS + "!#$%&'*+-.^_`|~";

  /** Where it is found. */
  public enum Kind {
    HEADER,
    COOKIE,
    FIELD,
    PATH,
    SESSION,
    CLAIM
  }

  /** The first at which it can be read. */
  public Hook.Step step() {
    return isLate() ? Hook.Step.HANDLER : kind == Kind.FIELD ? Hook.Step.BODY : Hook.Step.ARRIVAL;
  }

  /** Whether it is known only once the server has authenticated the request. */
  public boolean isLate() {
    return kind == Kind.SESSION || kind == Kind.CLAIM;
  }

  /** As a file spells it. */
  @Override
  public String toString() {
    return Words.spelling(kind) + ":" + name;
  }

  /** Null for text that begins with no kind, as a field's own name with a colon in it may. */
  static @Nullable Value parse(String text) {
    for (Kind kind : Kind.values()) {
      String prefix = kind + ":";
      if (text.regionMatches(true, 0, prefix, 0, prefix.length())) {
        return new Value(kind, Words.strip(text.substring(prefix.length())));
      }
    }
    return null;
  }

  /**
   * @param seesResponse whether {@code header} is the response's
   */
  static Definitions functions(Set<Kind> kinds, boolean seesResponse) {
    Definitions functions = new Definitions();
    for (Kind kind : kinds) {
      String body =
          kind == Kind.HEADER && seesResponse
              ? "response.header(key)"
              : "request.get('" + kind + "', key)";
      functions.add(new Definitions.Definition(Words.spelling(kind), List.of("key"), body));
    }
    return functions;
  }

  /** Writes out these functions and the file's own. */
  static Text expand(Node expression, Definitions functions, Section file) {
    Definitions all = functions.add(file.get("define"));
    return Expander.expand(expression.text(), new Expander.Names(all, Map.of(), null, null));
  }

  /** Those that an expression reads, once its {@link #functions} are written out. */
  public static List<Value> readBy(Text expression) {
    List<Value> values = new ArrayList<>();
    for (Matcher call = CALL.matcher(expression.value()); call.find(); ) {
      if (call.group(3) == null) {
        throw new ConfigException(
            expression.at(), "name the value in quotes: field('grant_type').");
      }
      values.add(new Value(Kind.valueOf(call.group(1)), call.group(3)));
    }
    return values;
  }

  /** Rejects one that no request on these routes could have. */
  void requireOn(List<Route> routes, Node at) {
    if (name.isEmpty() && kind != Kind.HEADER) {
      throw at.error("the name after the colon is missing. Write it as in \"field:email\".");
    }
    if (kind == Kind.HEADER && !Words.consistsOf(name, HEADER_NAME)) {
      throw at.error(
          Words.quote(name) + " is not a header's name. Write it as in \"header:X-Api-Key\".");
    } else if (kind != Kind.HEADER && routes.isEmpty()) {
      throw at.error("only a request has this, and the limit has no routes. Add \"routes\".");
    }
    for (Route route : routes) {
      if (kind == Kind.PATH && !route.excludes() && route.indexOf(name) < 0) {
        throw at.error(
            "a route lacks the segment {%s}. Write it as in \"/t/{%s}/**\", before any **."
                .formatted(name, name));
      }
    }
  }
}
