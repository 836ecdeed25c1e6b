package dev.weir.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.backport.convert.Java8Library;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.Type;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Expressions are linked in the host's JVM, where nothing converts them. A receiver's type is known
 * only there, so a call on a value is judged by its name and its number of arguments.
 */
class Java8ExpressionsTest {
  private static final Path BUILT_IN =
      Path.of("../config-schema/src/main/resources/dev/weir/config");

  /** The JDK's types that servers hand to expressions. */
  private static final List<Class<?>> VALUES =
      List.of(
          String.class,
          StringBuilder.class,
          Class.class,
          Thread.class,
          Optional.class,
          List.class,
          Map.class,
          Stream.class,
          ByteBuffer.class,
          InputStream.class,
          OutputStream.class,
          CompletableFuture.class,
          Duration.class);

  /** Methods of servers that share a name with a newer one of those types. */
  private static final Set<String> OF_SERVERS = Set.of("takeWhile");

  private static final Pattern CLASS_AND_MEMBER =
      Pattern.compile("(?<![\\w.$])((?:[a-z]\\w*\\.)*[A-Z]\\w*)(?:\\.(\\w+)\\()?");
  private static final Pattern CALL = Pattern.compile("\\.(\\w+)\\(");

  private final Java8Library java8 = new Java8Library(Map.of());

  Java8ExpressionsTest() throws IOException {}

  @AfterEach
  void close() throws IOException {
    java8.close();
  }

  @Test
  void presetsAndStacksCallNothingThatJava8Lacks() throws IOException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> all = Files.walk(BUILT_IN)) {
      List<Path> files = all.filter(file -> file.toString().endsWith(".json")).toList();
      assertThat(files).hasSizeGreaterThan(20);
      for (Path file : files) {
        newerThanJava8(Files.readString(file))
            .forEach(use -> found.add(BUILT_IN.relativize(file) + ": " + use));
      }
    }

    assertThat(found)
        .as("Java 8 lacks these. Use older methods or, for a server's own, add to OF_SERVERS")
        .isEmpty();
  }

  @Test
  void eachKindOfSlipIsFound() {
    String file =
        """
        // List.of(1) in a comment
        { imports: ["java.util.List"],
          a: "List.copyOf(x) == java.util.Map.of() && StackWalker.class",
          b: "$0.isBlank() || $1.slice(f(1, 2), ')') || Character.toString('a') || $1.slice().flip()",
          c: "java.util.Arrays.asList(1, 2).isEmpty()" }
        """;

    assertThat(newerThanJava8(file))
        .containsExactly("List.copyOf", "java.util.Map.of", "StackWalker", "isBlank", "slice");
  }

  private List<String> newerThanJava8(String file) {
    String text = file.replaceAll("(?m)^\\s*//.*", "").replaceAll("'[^'\n]*'", "''");
    List<String> found = new ArrayList<>();
    for (MatchResult use : CLASS_AND_MEMBER.matcher(text).results().toList()) {
      Class<?> type = jdkClass(use.group(1), text);
      if (type != null && !java8.has(Type.getInternalName(type))) {
        found.add(use.group(1));
      } else if (type != null && isNewer(List.of(type), true, use.group(2), text, use.end())) {
        found.add(use.group(1) + "." + use.group(2));
      }
    }
    for (MatchResult call : CALL.matcher(text).results().toList()) {
      String name = call.group(1);
      if (!OF_SERVERS.contains(name) && isNewer(VALUES, false, name, text, call.end())) {
        found.add(name);
      }
    }
    return found;
  }

  /** Whether today's JDK has such a method in one of the types, and Java 8 has it in none. */
  private boolean isNewer(
      List<Class<?>> types, boolean isStatic, String name, String text, int at) {
    List<Method> methods =
        types.stream()
            .flatMap(type -> Stream.of(type.getMethods()))
            .filter(method -> method.getName().equals(name))
            .filter(method -> Modifier.isStatic(method.getModifiers()) == isStatic)
            .filter(
                method -> method.isVarArgs() || method.getParameterCount() == arguments(text, at))
            .toList();
    return !methods.isEmpty() && methods.stream().noneMatch(this::isInJava8);
  }

  private boolean isInJava8(Method method) {
    return java8.has(
        Type.getInternalName(method.getDeclaringClass()),
        method.getName() + Type.getMethodDescriptor(method));
  }

  /** Counts from just after the opening parenthesis. */
  private static int arguments(String text, int start) {
    int count = text.charAt(start) == ')' ? 0 : 1;
    for (int at = start, depth = 1; depth > 0; at++) {
      char c = text.charAt(at);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      count += c == ',' && depth == 1 ? 1 : 0;
    }
    return count;
  }

  /** Null unless the name is that of a JDK class: in full, by an import, or in java.lang. */
  private static Class<?> jdkClass(String name, String text) {
    String fullName =
        Pattern.compile("\"([\\w.]+\\." + name + ")\"")
            .matcher(text)
            .results()
            .map(imported -> imported.group(1))
            .findFirst()
            .orElse(name.contains(".") ? name : "java.lang." + name);
    try {
      // No list of a release has the insides of the JDK's server, so only its tests check those.
      return fullName.startsWith("sun.")
          ? null
          : Class.forName(fullName, false, ClassLoader.getPlatformClassLoader());
    } catch (ClassNotFoundException ofAServer) {
      return null;
    }
  }
}
