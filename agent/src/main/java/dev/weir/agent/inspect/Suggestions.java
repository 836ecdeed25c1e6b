package dev.weir.agent.inspect;

import dev.weir.config.NearMisses;
import dev.weir.jdk.Jdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Guesses at the class that a user meant. */
final class Suggestions {
  private Suggestions() {}

  /** A sentence with a leading space that offers a class of a like name, or "". */
  static String hintForClass(Application application, String className) {
    List<String> known = new ArrayList<>(application.classes().keySet());
    known.addAll(jdkClassesBeside(className));
    // A slip is likelier in one part of the name than in both: in the class, else in the package.
    String packagePart =
        className.substring(0, className.length() - simpleName(className).length());
    List<String> neighbours =
        known.stream()
            .filter(
                name ->
                    name.replace('$', '.').equals(packagePart.replace('$', '.') + simpleName(name)))
            .map(Suggestions::simpleName)
            .toList();
    Stream<String> inPackage =
        NearMisses.closest(simpleName(className), neighbours).stream().map(packagePart::concat);
    List<String> namesakes =
        known.stream().filter(name -> simpleName(name).equals(simpleName(className))).toList();
    return Stream.of(
            inPackage, NearMisses.closest(className, namesakes).stream(), namesakes.stream())
        .flatMap(names -> names)
        .findFirst()
        .map(name -> " Did you mean \"" + name + "\"?")
        .orElse("");
  }

  /** The JDK's classes in the package of the named class; none if that is not the JDK's. */
  static List<String> jdkClassesBeside(String className) {
    String packageName = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    try {
      return Jdk.classesIn(packageName);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String simpleName(String className) {
    return className.substring(
        Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
  }
}
