package dev.weir.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The named pieces of source of one {@code define} block. */
final class Definitions {
  /** The variables and keywords of the expression language. */
  private static final List<String> RESERVED =
      List.of(
          ("this result thrown error name later report true false null new let return throw"
                  + " instanceof")
              .split(" "));

  /**
   * @param body an expression in parentheses, or statements
   */
  record Definition(String name, List<String> parameters, String body) {}

  /** By name and number of parameters. */
  private final Map<String, Definition> all = new HashMap<>();

  private final Set<String> names = new TreeSet<>();

  /** Adds the block's definitions, in place of any earlier ones that are written the same way. */
  Definitions add(@Nullable Node block) {
    for (Node member : Section.ofAnyKeys(block).members()) {
      add(read(member));
    }
    return this;
  }

  Definitions add(Definition definition) {
    all.put(definition.name() + "/" + definition.parameters().size(), definition);
    names.add(definition.name());
    return this;
  }

  @Nullable Definition find(String name, int parameterCount) {
    return all.get(name + "/" + parameterCount);
  }

  Set<String> names() {
    return names;
  }

  private static Definition read(Node member) {
    String head = member.key();
    int open = head.endsWith(")") ? head.indexOf('(') : -1;
    List<String> parameters = new ArrayList<>();
    if (open >= 0) {
      for (String parameter : head.substring(open + 1, head.length() - 1).split(",", -1)) {
        parameters.add(requireIdentifier(Words.strip(parameter), member));
      }
    }
    String name = requireFreeName(open < 0 ? head : head.substring(0, open), member);
    String body = member.isList() ? member.script().value() : "(" + member.string() + ")";
    return new Definition(name, parameters, body);
  }

  /** Checks a name that expressions are to use. */
  static String requireFreeName(String name, Node at) {
    boolean isArgument = name.startsWith("$") && Words.consistsOf(name.substring(1), "0123456789");
    if (RESERVED.contains(requireIdentifier(name, at)) || isArgument) {
      throw at.error(
          Words.quote(name) + " is reserved: it has a meaning in expressions. Pick another name.");
    }
    return name;
  }

  private static String requireIdentifier(String name, Node at) {
    if (!Words.isIdentifier(name)) {
      throw at.error("an expression could not name this. Use a Java identifier: request.");
    }
    return name;
  }
}
