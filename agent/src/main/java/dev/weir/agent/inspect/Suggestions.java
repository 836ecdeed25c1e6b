package dev.weir.agent.inspect;

import dev.weir.agent.weave.ClassFile;
import dev.weir.agent.weave.HostMethod;
import dev.weir.config.NearMisses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.Type;

/** Guesses at the classes and methods that a user is looking for. */
public final class Suggestions {
  private static final Pattern CHECKS_CREDENTIALS =
      Pattern.compile(
          "(do|try)?(authenticate.*|log[io]n|signin)"
              + "|(check|verify|validate).*(password|credential|token|secret|apikey|login).*",
          Pattern.CASE_INSENSITIVE);

  /** Keys and tokens are "authenticated" and "validated" for many reasons besides a login. */
  private static final Pattern LIKELIEST =
      Pattern.compile("#\\w*(password|log[io]n|signin)", Pattern.CASE_INSENSITIVE);

  /** A method as a binding names it, and the full name of the type that it returns. */
  public record LoginMethod(String name, String returnType) {}

  private Suggestions() {}

  /** The application's own methods whose names suggest a credential check, likeliest first. */
  public static List<LoginMethod> loginMethods(Application application) {
    Set<String> makers =
        application.classes().entrySet().stream()
            .filter(type -> !type.getValue().inLibrary())
            .map(type -> makerOf(type.getKey()))
            .collect(Collectors.toSet());
    return application.classes().keySet().stream()
        .filter(name -> makers.isEmpty() || makers.contains(makerOf(name)))
        .sorted()
        .flatMap(name -> Stream.ofNullable(ClassFile.find(application, name)))
        .flatMap(
            type ->
                type.methods().stream()
                    .filter(Suggestions::mayCheckCredentials)
                    .map(
                        method ->
                            new LoginMethod(
                                type.name() + "#" + method,
                                Type.getReturnType(method.descriptor()).getClassName())))
        .sorted(Comparator.comparing(method -> !LIKELIEST.matcher(method.name()).find()))
        .toList();
  }

  /** The start of a package's name, such as {@code com.acme}. */
  private static String makerOf(String className) {
    int second = className.indexOf('.', className.indexOf('.') + 1);
    return className.substring(0, second < 0 ? className.indexOf('.') + 1 : second);
  }

  private static boolean mayCheckCredentials(HostMethod method) {
    return method.hasBody() && CHECKS_CREDENTIALS.matcher(method.name()).matches();
  }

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
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getPackages().contains(packageName)) {
        URI folder = URI.create("jrt:/" + module.getName() + "/" + packageName.replace('.', '/'));
        try (Stream<Path> files = Files.list(Path.of(folder))) {
          return files
              .map(file -> packageName + "." + file.getFileName().toString().replace(".class", ""))
              .toList();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return List.of();
  }

  private static String simpleName(String className) {
    return className.substring(
        Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
  }
}
