package dev.weir.config;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a limit counts apart.
 *
 * @param values sorted, so that replicas agree on a key however each file lists them
 */
public record Per(Set<KeyPart> parts, List<Value> values) {
  private static final Set<KeyPart> OF_REQUESTS =
      Set.of(KeyPart.ADDRESS, KeyPart.NETWORK, KeyPart.USER);

  public static Per of(KeyPart... parts) {
    return new Per(Set.of(parts), List.of());
  }

  public boolean has(KeyPart part) {
    return parts.contains(part);
  }

  public boolean hasCaller() {
    return has(KeyPart.ADDRESS) || has(KeyPart.NETWORK);
  }

  static Per read(Section limit, List<Route> routes) {
    if (!limit.has("per")) {
      return of(KeyPart.ADDRESS);
    }
    Set<KeyPart> parts = EnumSet.noneOf(KeyPart.class);
    Set<Value> values =
        new TreeSet<>(
            Comparator.comparing(Value::kind)
                .thenComparing(Value::name, String.CASE_INSENSITIVE_ORDER));
    for (Node item : limit.items("per")) {
      Value value = Value.parse(item.string());
      if (value != null) {
        value.requireOn(routes, item);
        values.add(value);
      } else {
        parts.add(part(item, !routes.isEmpty()));
      }
      if (parts.contains(KeyPart.DEVICE) && parts.contains(KeyPart.TENANT)) {
        throw item.error(
            "a limit counts per device or per tenant. Keep one, and join the two in its expression.");
      }
    }
    return new Per(Set.copyOf(parts), List.copyOf(values));
  }

  private static KeyPart part(Node item, boolean hasRoutes) {
    List<String> choices = new ArrayList<>(Words.spellings(KeyPart.values()));
    Words.spellings(Value.Kind.values()).forEach(kind -> choices.add(kind + ":NAME"));
    KeyPart part = KeyPart.valueOf(item.choice("key part", choices).toUpperCase(Locale.ROOT));
    if (hasRoutes && !OF_REQUESTS.contains(part)) {
      throw item.error(
          "only a binding knows this, and the limit has routes. Use address, user or a value of"
              + " the request, such as header:NAME, path:NAME or claim:NAME.");
    }
    return part;
  }
}
