package dev.weir.http;

import static dev.weir.http.fields.UnreadableException.require;

import dev.weir.caller.HeaderText;
import dev.weir.config.Route;
import dev.weir.config.Term;
import dev.weir.config.Value;
import dev.weir.http.fields.Fields;
import dev.weir.http.fields.UnreadableException;
import dev.weir.route.Readings;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of a request at one call. Weir does not know how the application reads it, so a
 * value has several readings where a client has left room for them. Expressions know it as {@code
 * request}.
 */
public final class Values {
  /** A string, or a whole number. */
  private static final Pattern JSON_LITERAL = Pattern.compile("(\"|(?=-?\\d+$))(.*)\\1");

  private final HostCall call;
  private final Route route;
  private final Fields fields;
  private boolean isAmbiguous;

  Values(HostCall call, Route route, Fields fields) {
    this.call = call;
    this.route = route;
    this.fields = fields;
  }

  /** Finds these fields while the body is held, since the host may then reuse its buffer. */
  static Fields fieldsOf(List<String> names, BodyStart body, HostCall call) {
    Fields fields = new Fields(names);
    if (!names.isEmpty()) {
      fields.read(
          Objects.requireNonNullElse(call.text(Term.QUERY), ""),
          Objects.requireNonNullElse(call.header("Content-Type"), ""),
          body.isWhole() ? body.raw() : null);
      // Spring binds a header to a form's field of a like name.
      for (String header : call.headerNames()) {
        if (fields.wants(header)) {
          linesOf(call.header(header)).forEach(line -> fields.offerDoubtful(header, line));
        }
      }
    }
    return fields;
  }

  /** All that the application may take it for. None if the request lacks it. */
  List<String> of(Value value) throws UnreadableException {
    String name = value.name();
    List<String> readings =
        switch (value.kind()) {
          case HEADER -> linesOf(call.header(name));
          case COOKIE -> cookies(name, call.read(null, "Cookie"));
          case FIELD -> fields.valuesOf(name);
          case PATH -> Readings.segmentsAt(route.indexOf(name), call.text(Term.ROUTED));
          case CLAIM -> membersOf(claim(name));
          case SESSION -> textOf(call.evaluate(Term.SESSION, name, null));
        };
    require(value.kind() != Value.Kind.PATH || !readings.isEmpty(), "a path with dot segments");
    isAmbiguous |= readings.size() > 1 || (value.kind() == Value.Kind.FIELD && fields.isDoubtful());
    return readings;
  }

  public @Nullable String get(String kind, String name) throws UnreadableException {
    List<String> readings = of(new Value(Value.Kind.valueOf(kind), name));
    return readings.isEmpty() ? null : readings.get(0);
  }

  /** Whether the application may read one of the values so far in another way than Weir. */
  boolean isAmbiguous() {
    return isAmbiguous;
  }

  /** Dots stand for nesting, unless the token has a claim of that very name. */
  private @Nullable Object claim(String name) {
    Object whole = call.evaluate(Term.CLAIM, name, null);
    int dot = name.lastIndexOf('.');
    if (whole != null || dot < 0) {
      return whole;
    }
    Object outer = claim(name.substring(0, dot));
    // Vert.x's objects are no maps, but list their entries as one does.
    if ((outer instanceof Map<?, ?> map ? map.entrySet() : outer) instanceof Iterable<?> entries) {
      for (Object each : entries) {
        if (each instanceof Map.Entry<?, ?> entry
            && name.substring(dot + 1).equals(entry.getKey())) {
          return entry.getValue();
        }
      }
    }
    return null;
  }

  private static List<String> membersOf(@Nullable Object claim) {
    List<String> members = new ArrayList<>();
    for (Object member : claim instanceof Iterable<?> list ? list : Arrays.asList(claim)) {
      List<String> text = textOf(member);
      members.addAll(text.isEmpty() && member != null ? literalOf(member) : text);
    }
    return members;
  }

  /** Some servers keep a claim as a JSON library's own type, which prints as JSON. */
  private static List<String> literalOf(Object claim) {
    Matcher literal = JSON_LITERAL.matcher(claim.toString());
    return literal.matches() ? List.of(literal.group(2)) : List.of();
  }

  static List<String> linesOf(@Nullable String header) {
    return header == null ? List.of() : Arrays.asList(header.split("\n", -1));
  }

  static List<String> cookies(String name, @Nullable Object lines) {
    String header = HeaderText.joined(lines);
    if (header == null) {
      return List.of();
    }
    String pairs = header.replace('\n', ';');
    List<String> found = new ArrayList<>();
    // A site may have dozens of cookies, so only those in which the name occurs are taken apart.
    for (int at = pairs.indexOf(name); at >= 0; ) {
      int end = pairs.indexOf(';', at + 1);
      String pair = pairs.substring(pairs.lastIndexOf(';', at) + 1, end < 0 ? pairs.length() : end);
      int equals = pair.indexOf('=');
      if (equals >= 0 && pair.substring(0, equals).trim().equals(name)) {
        found.add(pair.substring(equals + 1).trim().replace("\"", ""));
      }
      at = end < 0 ? -1 : pairs.indexOf(name, end);
    }
    return found;
  }

  /**
   * The text of another object may be its identity, which would give each session its own count.
   */
  private static List<String> textOf(@Nullable Object value) {
    if (value instanceof Principal principal) {
      return textOf(principal.getName());
    }
    boolean isText =
        value instanceof CharSequence || value instanceof Number || value instanceof UUID;
    return isText ? List.of(String.valueOf(value)) : List.of();
  }
}
