package dev.weir.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Fills in each {@code ${env:NAME}} in the strings of {@code weir.json}. */
final class Variables {
  private static final String START = "${env:";

  /** What stands under these keys is code, which a variable must not be able to change. */
  private static final List<String> CODE = List.of("bindings", "define", "right", "wrong");

  /** These are code too, unless a limit has been given such a name. */
  private static final List<String> EXPRESSIONS = List.of("when", "cost");

  private Variables() {}

  static Node fillIn(Node parent, Map<String, String> environment, boolean inCode) {
    List<Node> filled = new ArrayList<>();
    for (Node child : parent.children()) {
      boolean isCode = inCode || CODE.contains(child.key());
      if (!child.isString() || !child.raw().contains(START)) {
        filled.add(fillIn(child, environment, isCode));
      } else if (isCode || EXPRESSIONS.contains(child.key())) {
        throw child.error("${env:NAME} does not work in bindings or expressions. Write the value.");
      } else if (parent.isList()) {
        // One variable can stand for any number of items, as deployments differ in their proxies.
        for (String item : valueOf(child, environment).split(",", -1)) {
          filled.addAll(item.isBlank() ? List.of() : List.of(child.filledWith(item)));
        }
      } else {
        filled.add(child.filledWith(valueOf(child, environment)));
      }
    }
    return parent.with(parent.key(), filled);
  }

  /** A variable's value is not searched for further variables. */
  private static String valueOf(Node string, Map<String, String> environment) {
    String[] parts = string.raw().split("\\$\\{env:", -1);
    StringBuilder text = new StringBuilder(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      String name = Words.strip(parts[i].substring(0, Math.max(0, parts[i].indexOf('}'))));
      if (!name.matches("\\w+")) {
        throw string.error("write a variable as ${env:NAME}, with only A-Z a-z 0-9 _ in its name.");
      }
      String value = environment.get(name);
      if (value == null) {
        throw string.error("the environment variable " + name + " is not set. Set it for the JVM.");
      }
      text.append(value).append(parts[i].substring(parts[i].indexOf('}') + 1));
    }
    return text.toString();
  }
}
