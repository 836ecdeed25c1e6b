package dev.weir.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.weir.bench.calls.CallsSuite;
import dev.weir.bench.load.LoadSuite;
import dev.weir.bench.memory.MemorySuite;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.UsageException;
import dev.weir.bench.startup.StartupSuite;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** The {@code benchmark} command: tables go to standard output, progress to standard error. */
public final class Main {
  private static final String USAGE =
      """
      Usage: ./benchmark [calls|memory|startup|load] [FILTER...] [--quick] [--weir-only] [-- JMH_OPTION...]
      The filters of each suite are in docs/performance.md.""";

  private Main() {}

  public static void main(String[] args) {
    List<String> words = List.of(args);
    if (words.contains("--help")) {
      System.out.println(USAGE);
      return;
    }
    try {
      run(words);
    } catch (UsageException e) {
      System.err.println(e.getMessage() + "\n" + USAGE);
      System.exit(2);
    }
  }

  private static void run(List<String> words) {
    Map<String, Consumer<Selection>> suites = new LinkedHashMap<>();
    suites.put("calls", CallsSuite::run);
    suites.put("memory", MemorySuite::run);
    suites.put("startup", StartupSuite::run);
    suites.put("load", LoadSuite::run);

    boolean named = !words.isEmpty() && suites.containsKey(words.get(0));
    Selection selection = Selection.parse(words.subList(named ? 1 : 0, words.size()));
    if (named) {
      suites.keySet().retainAll(words.subList(0, 1));
    } else if (!selection.filters().isEmpty()) {
      throw new UsageException("\"" + selection.filters().get(0) + "\" is not a suite.");
    }
    printMachine();
    suites.values().forEach(suite -> suite.accept(selection));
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
