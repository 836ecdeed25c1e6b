package dev.weir.expression;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds classes by the names that an expression gives them, without initialising any. */
record Classes(Class<?> host, List<String> imports) {
  /**
   * Returns the class that the left side of a dot names, or null if that side is a value.
   *
   * @throws ExpressionException if it starts with neither a variable nor a class
   */
  @Nullable Class<?> ownerNamedBy(Node target, Collection<String> variables) {
    List<String> words = new ArrayList<>();
    Node node = target;
    while (node instanceof Node.Select select) {
      words.add(0, select.name());
      node = select.target();
    }
    if (!(node instanceof Node.Name root) || variables.contains(root.name())) {
      return null;
    }
    words.add(0, root.name());
    Prefix prefix = longestPrefix(words);
    if (prefix == null) {
      boolean meansClass = words.stream().anyMatch(Classes::isCapitalised);
      throw meansClass
          ? unknownClass(String.join(".", words))
          : unknownName(root.name(), variables);
    }
    return prefix.length() == words.size() ? prefix.type() : null;
  }

  Class<?> require(String name) {
    return Optional.<Class<?>>ofNullable(find(name)).orElseThrow(() -> unknownClass(name));
  }

  @Nullable Class<?> find(String name) {
    if (name.endsWith("[]")) {
      Class<?> element = find(name.substring(0, name.length() - 2));
      return element == null ? null : element.arrayType();
    }
    List<String> words = List.of(name.split("\\.", -1));
    Prefix prefix = longestPrefix(words);
    return prefix != null && prefix.length() == words.size() ? prefix.type() : null;
  }

  /**
   * Whether a class that is not found was named with its package, here or in an import. A host may
   * do without such a class, while any other name is a slip.
   */
  boolean isQualified(String name) {
    String first = firstWord(name);
    return imports.stream().map(Classes::lastWord).anyMatch(first::equals)
        ? findSimple(first) == null
        : !isCapitalised(first) && name.contains(".");
  }

  ExpressionException unknownName(String name, Collection<String> variables) {
    if (find(name) != null) {
      return new ExpressionException(name + " is a class, not a value; write " + name + ".class");
    }
    List<String> known = variables.stream().filter(v -> !v.isEmpty()).distinct().sorted().toList();
    String fix = ExpressionException.didYouMean(name, known);
    return new ExpressionException(
        "unknown name " + name + (fix.isEmpty() ? "; the names here are " + known : fix));
  }

  private ExpressionException unknownClass(String name) {
    String first = firstWord(name);
    List<String> imported = imports.stream().map(Classes::lastWord).toList();
    int index = imported.indexOf(first);
    if (index >= 0) {
      String cause =
          findSimple(first) == null
              ? "imports names "
                  + imports.get(index)
                  + ", which the woven class's loader cannot find; check its package, and that its jar is there"
              : imports.get(index) + " has no such nested class";
      return new ExpressionException.Absent("unknown class " + name + ": " + cause);
    }
    String fix = ExpressionException.didYouMean(first, imported);
    return new ExpressionException.Absent(
        "unknown class "
            + name
            + (fix.isEmpty() ? "; add it to imports or check its full name" : fix));
  }

  /** A class and the number of words that name it. */
  private record Prefix(Class<?> type, int length) {}

  private @Nullable Prefix longestPrefix(List<String> words) {
    Class<?> type = findSimple(words.get(0));
    int length = 1;
    while (type == null && length < words.size()) {
      type = load(String.join(".", words.subList(0, ++length)));
    }
    if (type == null) {
      return null;
    }
    for (String word : words.subList(length, words.size())) {
      // As in Java, a field hides a nested class.
      Class<?> nested = new Members(type).field(word) == null ? findNested(type, word) : null;
      if (nested == null) {
        break;
      }
      type = nested;
      length++;
    }
    return new Prefix(type, length);
  }

  private @Nullable Class<?> findSimple(String name) {
    int dollar = name.indexOf('$', 1);
    String outermost = dollar < 0 ? name : name.substring(0, dollar);
    for (String imported : imports) {
      if (lastWord(imported).equals(outermost)) {
        Class<?> type = loadCanonical(imported + name.substring(outermost.length()));
        if (type != null) {
          return type;
        }
      }
    }
    // A failed load searches the whole class path, so spare it for roots such as com and java.
    if (Character.isLowerCase(name.charAt(0))) {
      return Conversions.primitiveNamed(name);
    }
    for (String prefix : implicitPrefixes()) {
      Class<?> type = loadCanonical(prefix + name);
      if (type != null) {
        return type;
      }
    }
    return null;
  }

  /** The host and its enclosing classes, its package, and java.lang. */
  private List<String> implicitPrefixes() {
    List<String> prefixes = new ArrayList<>();
    String name = host.getName() + "$";
    int packageEnd = name.lastIndexOf('.') + 1;
    for (int end = name.length() - 1; end > packageEnd; end = name.lastIndexOf('$', end - 1)) {
      prefixes.add(name.substring(0, end + 1));
    }
    prefixes.add(name.substring(0, packageEnd));
    prefixes.add("java.lang.");
    return prefixes;
  }

  private @Nullable Class<?> findNested(Class<?> outer, String name) {
    for (Class<?> type : Members.hierarchy(outer)) {
      Class<?> nested = load(type.getName() + "$" + name);
      if (nested != null) {
        return nested;
      }
    }
    return null;
  }

  /** Loads a full name in which a nested class may follow a dot. */
  private @Nullable Class<?> loadCanonical(String name) {
    Class<?> type = load(name);
    int dot = name.lastIndexOf('.');
    if (type != null || dot < 0 || !isCapitalised(lastWord(name.substring(0, dot)))) {
      return type;
    }
    return loadCanonical(name.substring(0, dot) + "$" + name.substring(dot + 1));
  }

  private @Nullable Class<?> load(String name) {
    Class<?> type = load(name, host.getClassLoader());
    return type != null ? type : load(name, ClassLoader.getPlatformClassLoader());
  }

  private static @Nullable Class<?> load(String name, @Nullable ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException | LinkageError e) {
      return null;
    }
  }

  private static String firstWord(String name) {
    return name.split("[.\\[]", -1)[0];
  }

  private static String lastWord(String name) {
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
  }

  private static boolean isCapitalised(String word) {
    return !word.isEmpty() && Character.isUpperCase(word.charAt(0));
  }
}
