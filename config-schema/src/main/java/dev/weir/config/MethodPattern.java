package dev.weir.config;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code method} of a binding, as written: a nested class may be spelt with a dot or a dollar,
 * and a parameter type by its simple or full name, with {@code []} for each array dimension.
 *
 * @param parameterTypes null for every overload
 */
public record MethodPattern(
    Text source, String className, String methodName, @Nullable List<String> parameterTypes) {
  private static final String EXAMPLE = "\"com.acme.Login#check\"";

  /** Reads {@code Class#name} or {@code Class#name(Type, ...)}. */
  static MethodPattern read(Section binding) {
    Node node = binding.require("method", EXAMPLE);
    String text = node.string();
    int open = text.indexOf('(');
    String head = open < 0 ? text : text.substring(0, open);
    int hash = head.indexOf('#');
    if (hash < 0) {
      throw malformed(node, "has no # between the class and the method");
    }
    if (head.contains("*")) {
      throw malformed(node, "has a wildcard, but a binding names one method");
    }
    String className = Words.strip(head.substring(0, hash));
    if (!Words.isClassName(className)) {
      throw malformed(node, "has no class name before the #");
    }
    String methodName = Words.strip(head.substring(hash + 1));
    // Kotlin puts a hyphen into the names of methods that take value classes.
    if (!Words.isIdentifier(methodName.replace('-', '_'))) {
      throw malformed(node, "has no method name after the # (a constructor cannot be bound)");
    }
    if (open >= 0 && !text.endsWith(")")) {
      throw malformed(node, "does not end with the ) of its parameters");
    }
    return new MethodPattern(
        node.text(),
        className,
        methodName,
        open < 0 ? null : parameterTypes(text.substring(open + 1, text.length() - 1), node));
  }

  private static List<String> parameterTypes(String list, Node node) {
    if (Words.strip(list).isEmpty()) {
      return List.of();
    }
    List<String> types = new ArrayList<>();
    for (String parameter : list.split(",", -1)) {
      String element = Words.strip(parameter.replace("...", "[]"));
      int dimensions = 0;
      while (element.endsWith("[]")) {
        element = Words.strip(element.substring(0, element.length() - 2));
        dimensions++;
      }
      if (!Words.isClassName(element)) {
        throw malformed(node, "must list bare types, with no parameter names or <type arguments>");
      }
      types.add(element + "[]".repeat(dimensions));
    }
    return List.copyOf(types);
  }

  private static ConfigException malformed(Node node, String problem) {
    String fix =
        "Write " + EXAMPLE + ", or \"com.acme.Login#check(String, byte[])\" for one overload.";
    return node.error(Words.quote(node.string()) + " " + problem + ". " + fix);
  }

  @Override
  public String toString() {
    return source.value();
  }
}
