package dev.weir.agent.inspect;

import dev.weir.config.NearMisses;
import dev.weir.jdk.Jdk;
import java.util.ArrayList;
import java.util.List;

/** Guesses at the class that a user meant. */
final class Suggestions {
  private Suggestions() {}

  /** A sentence with a leading space that offers a class of a like name, or "". */
  static String hintForClass(Application application, String className) {
    List<String> known = new ArrayList<>(application.classNames());
    known.addAll(Jdk.classesBeside(className));
    // A slip is likelier in one part of the name than in both: in the class, else in the package.
    String simple = simpleName(className);
    String prefix = className.substring(0, className.length() - simple.length());
    List<String> neighbours =
        known.stream()
            .filter(
                name -> name.replace('$', '.').equals(prefix.replace('$', '.') + simpleName(name)))
            .map(Suggestions::simpleName)
            .toList();
    List<String> namesakes =
        known.stream().filter(name -> simpleName(name).equals(simple)).toList();
    List<String> guesses = new ArrayList<>();
    NearMisses.closest(simple, neighbours).forEach(name -> guesses.add(prefix + name));
    guesses.addAll(NearMisses.closest(className, namesakes));
    guesses.addAll(namesakes);
    return guesses.isEmpty() ? "" : " Did you mean \"" + guesses.get(0) + "\"?";
  }

  private static String simpleName(String className) {
    return className.substring(
        Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
  }
}
