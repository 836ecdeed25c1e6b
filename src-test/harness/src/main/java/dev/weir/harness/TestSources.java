package dev.weir.harness;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/**
 * Compiles a tiny host from source text.
 *
 * <pre>{@code
 * Path classes = TestSources.of("package app; public class Main { ... }").compile();
 * Jvm.mainClass("app.Main", classes).agentConfig(config).run();
 * }</pre>
 */
public final class TestSources {
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile(
          "\\bpublic\\s+(?:(?:final|abstract|sealed)\\s+)*(?:class|@?interface|enum|record)\\s+(\\w+)");
  private static final Pattern MODULE = Pattern.compile("(?m)^\\s*(?:open\\s+)?module\\s+[\\w.]+");

  private final List<String> sources;
  private final List<String> options = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8"));
  private int release = 17;

  private TestSources(List<String> sources) {
    this.sources = sources;
  }

  /** Each text is one compilation unit, which may be a module declaration. */
  public static TestSources of(String... sources) {
    return new TestSources(List.of(sources));
  }

  /** The Java version to compile for; 17 unless set. */
  public TestSources release(int version) {
    release = version;
    return this;
  }

  /** More options for javac, such as {@code "-cp", library}. */
  public TestSources options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  /** Compiles into a new runnable jar. */
  public Path jar(String mainClass) {
    Path jar = Scratch.directory().resolve("host.jar");
    runTool("jar", List.of("cfe", jar.toString(), mainClass, "-C", compile().toString(), "."));
    return jar;
  }

  /** Compiles into a new directory of classes. */
  public Path compile() {
    return compileInto(Scratch.directory());
  }

  public Path compileInto(Path classes) {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("--release", Integer.toString(release), "-d", classes.toString()));
    for (String source : sources) {
      arguments.add(Scratch.file(unitName(source) + ".java", source).toString());
    }
    runTool("javac", arguments);
    if (Jvm.testJavaVersion() < 17) {
      OldJvm.convertInPlace(classes, Jvm.testJavaVersion());
    }
    return classes;
  }

  private static String unitName(String source) {
    Matcher type = PUBLIC_TYPE.matcher(source);
    if (type.find()) {
      return type.group(1);
    }
    return MODULE.matcher(source).find() ? "module-info" : "Source";
  }

  private static void runTool(String name, List<String> arguments) {
    StringWriter messages = new StringWriter();
    PrintWriter writer = new PrintWriter(messages, true);
    ToolProvider tool = ToolProvider.findFirst(name).orElseThrow();
    if (tool.run(writer, writer, arguments.toArray(String[]::new)) != 0) {
      throw new AssertionError(name + " failed:\n" + messages);
    }
  }
}
