package dev.weir.config;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a limit counts apart.
 *
 * @param headers their names, sorted, so that replicas agree on a key however each file lists them
 */
public record Per(Set<KeyPart> parts, List<String> headers) {
  private static final String HEADER = "header:";

  /** The characters of a token in RFC 9110. */
  private static final String HEADER_NAME = Words.LETTERS_AND_DIGITS + "!#$%&'*+-.^_`|~";

  private static final Set<KeyPart> OF_REQUESTS = Set.of(KeyPart.ADDRESS, KeyPart.USER);

  public static Per of(KeyPart... parts) {
    return new Per(Set.of(parts), List.of());
  }

  public boolean has(KeyPart part) {
    return parts.contains(part);
  }

  static Per read(Section limit) {
    if (!limit.has("per")) {
      return of(KeyPart.ADDRESS);
    }
    Set<KeyPart> parts = EnumSet.noneOf(KeyPart.class);
    Set<String> headers = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Node item : limit.items("per")) {
      if (item.string().regionMatches(true, 0, HEADER, 0, HEADER.length())) {
        headers.add(header(item));
      } else {
        parts.add(part(item, limit.has("routes")));
      }
      if (parts.contains(KeyPart.DEVICE) && parts.contains(KeyPart.TENANT)) {
        throw item.error(
            "a limit counts per device or per tenant. Keep one, and join the two in its expression.");
      }
    }
    return new Per(Set.copyOf(parts), List.copyOf(headers));
  }

  private static String header(Node item) {
    String name = Words.strip(item.string().substring(HEADER.length()));
    if (!Words.consistsOf(name, HEADER_NAME)) {
      throw item.error(
          Words.quote(name) + " is not a header's name. Write it as in \"header:X-Api-Key\".");
    }
    return name;
  }

  private static KeyPart part(Node item, boolean hasRoutes) {
    List<String> choices = new ArrayList<>(Words.spellings(KeyPart.values()));
    choices.add(HEADER + "NAME");
    KeyPart part = KeyPart.valueOf(item.choice("key part", choices).toUpperCase(Locale.ROOT));
    if (hasRoutes && !OF_REQUESTS.contains(part)) {
      throw item.error(
          "only a binding knows this, and the limit has routes. Use address, user or header:NAME.");
    }
    return part;
  }
}
