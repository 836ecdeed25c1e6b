package dev.weir.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.weir.bench.calls.CallsSuite;
import dev.weir.bench.commands.CommandsSuite;
import dev.weir.bench.guessing.GuessingSuite;
import dev.weir.bench.load.LoadSuite;
import dev.weir.bench.logins.LoginsSuite;
import dev.weir.bench.memory.MemorySuite;
import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.UsageException;
import dev.weir.bench.startup.StartupSuite;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

/** The {@code benchmark} command: tables go to standard output, progress to standard error. */
public final class Main {
  private static final String USAGE =
      """
      Usage: ./benchmark [guessing|calls|memory|startup|commands|load|logins] [FILTER...]
                         [--quick] [--weir-only] [--jvms N] [-- JMH_OPTION...]
      The filters of each suite are in docs/performance.md.""";

  private Main() {}

  public static void main(String[] args) {
    List<String> words = List.of(args);
    if (words.contains("--help")) {
      System.out.println(USAGE);
      return;
    }
    try {
      System.exit(run(words) ? 0 : 1);
    } catch (UsageException e) {
      System.err.println(e.getMessage() + "\n" + USAGE);
      System.exit(2);
    }
  }

  private static boolean run(List<String> words) {
    Map<String, BiConsumer<Selection, Figures>> suites = new LinkedHashMap<>();
    suites.put("guessing", GuessingSuite::run);
    suites.put("calls", CallsSuite::run);
    suites.put("memory", MemorySuite::run);
    suites.put("startup", StartupSuite::run);
    suites.put("commands", CommandsSuite::run);
    suites.put("load", LoadSuite::run);

    suites.put("logins", LoginsSuite::run);
    boolean named = !words.isEmpty() && suites.containsKey(words.get(0));
    Selection selection = Selection.parse(words.subList(named ? 1 : 0, words.size()));
    if (named) {
      suites.keySet().retainAll(words.subList(0, 1));
    } else if (!selection.filters().isEmpty()) {
      throw new UsageException("\"" + selection.filters().get(0) + "\" is not a suite.");
    }
    printMachine();
    Figures figures = new Figures();
    suites.forEach((name, suite) -> figures.attempt(name, () -> suite.accept(selection, figures)));
    return figures.print();
  }

  private static void printMachine() {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    System.out.printf(
        Locale.ROOT,
        "%s %s (%s) on %s, %d %s cores, %d GiB. Load average at the start: %.1f.%n",
        System.getProperty("java.vm.name"),
        Runtime.version(),
        System.getProperty("java.vendor"),
        system.getName(),
        system.getAvailableProcessors(),
        system.getArch(),
        Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
        system.getSystemLoadAverage());
  }
}
