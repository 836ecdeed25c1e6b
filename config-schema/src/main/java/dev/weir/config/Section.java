package dev.weir.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An object's members by key, checked for duplicate and unknown keys. An absent one is empty. */
final class Section {
  private final Map<String, Node> members = new LinkedHashMap<>();

  private final @Nullable Node object;

  private Section(@Nullable Node object) {
    this.object = object;
  }

  /** An object with a fixed set of keys. */
  static Section of(@Nullable Node object, List<String> keys) {
    Section section = ofAnyKeys(object);
    for (Node member : section.members()) {
      if (!keys.contains(member.key())) {
        throw member.error(Words.unknown("key", member.key(), keys));
      }
    }
    return section;
  }

  /** An object whose keys are the user's to choose. */
  static Section ofAnyKeys(@Nullable Node object) {
    Section section = new Section(object);
    for (Node member : membersOf(object)) {
      section.put(member);
    }
    return section;
  }

  /** These keys of an object in the gateway's own file. Its other keys are not looked at. */
  static Section picking(@Nullable Node object, List<String> keys) {
    Section section = new Section(object);
    for (Node member : membersOf(object)) {
      for (String key : keys) {
        if (key.equals(member.key())) {
          section.put(member);
        } else if (key.equalsIgnoreCase(Words.strip(member.key()))) {
          throw member.error("Weir would not read this key. Spell it \"" + key + "\".");
        }
      }
    }
    return section;
  }

  private static List<Node> membersOf(@Nullable Node object) {
    List<Node> members = object == null ? List.of() : object.members();
    for (Node member : members) {
      if (member.key().equals(GatewayFile.INCLUDE)) {
        throw member.error(
            "Weir follows $include only in the file that gatewayConfig names. Write the keys here.");
      }
    }
    return members;
  }

  private void put(Node member) {
    Node first = members.putIfAbsent(member.key(), member);
    if (first != null) {
      String fix = member.isContainer() ? "Merge them into one." : "Keep one of them.";
      throw member.error(
          "duplicate key, on lines %s and %s. %s"
              .formatted(first.at().line(), member.at().line(), fix));
    }
  }

  /** This section, with the other's members for the keys that it lacks. */
  Section over(Section fallback) {
    Section merged = new Section(object);
    merged.members.putAll(fallback.members);
    merged.members.putAll(members);
    return merged;
  }

  Collection<Node> members() {
    return members.values();
  }

  boolean has(String key) {
    return members.containsKey(key);
  }

  @Nullable Node get(String key) {
    return members.get(key);
  }

  /** A member without which the object makes no sense. */
  Node require(String key, String example) {
    Node member = members.get(key);
    if (member == null) {
      throw error("\"" + key + "\" is missing. Add it, as in " + key + ": " + example + ".");
    }
    return member;
  }

  /** Only for an object that is there. */
  ConfigException error(String problem) {
    return Objects.requireNonNull(object).error(problem);
  }

  /** The object under a key, whose own keys are the user's to choose. */
  Section section(String key) {
    return ofAnyKeys(members.get(key));
  }

  List<Node> items(String key) {
    Node list = members.get(key);
    return list == null ? List.of() : list.items();
  }

  List<Text> texts(String key) {
    List<Text> texts = new ArrayList<>();
    for (Node item : items(key)) {
      texts.add(item.text());
    }
    return List.copyOf(texts);
  }

  boolean bool(String key, boolean fallback) {
    Node member = members.get(key);
    return member == null ? fallback : member.bool();
  }

  long positive(String key, long max, long fallback) {
    Node member = members.get(key);
    return member == null ? fallback : member.number(1, max);
  }

  <E extends Enum<E>> E choice(String key, E fallback) {
    Node member = members.get(key);
    return member == null
        ? fallback
        : member.choice(key, fallback.getDeclaringClass().getEnumConstants());
  }

  Mode mode() {
    return choice("mode", Mode.ENFORCE);
  }
}
