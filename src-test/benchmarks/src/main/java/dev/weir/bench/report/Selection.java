package dev.weir.bench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/** What the command line asks of a suite. */
public record Selection(
    List<String> filters,
    boolean quick,
    boolean weirOnly,
    OptionalInt jvms,
    List<String> jmhOptions) {

  public static Selection parse(List<String> words) {
    int end = words.contains("--") ? words.indexOf("--") : words.size();
    List<String> filters = new ArrayList<>(words.subList(0, end));
    boolean quick = filters.remove("--quick");
    boolean weirOnly = filters.remove("--weir-only");
    OptionalInt jvms = takeJvms(filters);
    List<String> jmhOptions = words.subList(Math.min(end + 1, words.size()), words.size());
    return new Selection(filters, quick, weirOnly, jvms, jmhOptions);
  }

  private static OptionalInt takeJvms(List<String> words) {
    int at = words.indexOf("--jvms");
    if (at < 0) {
      return OptionalInt.empty();
    }
    words.remove(at);
    if (at == words.size() || !words.get(at).matches("[1-9]\\d{0,2}")) {
      throw new UsageException("--jvms takes a number from 1 to 999.");
    }
    return OptionalInt.of(Integer.parseInt(words.remove(at)));
  }

  /** How many JVMs of each rival to measure. */
  public int jvms(int usual) {
    return jvms.orElse(quick ? 1 : usual);
  }

  /** How a constant is spelled as a filter. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static List<String> words(Enum<?>[] constants) {
    return List.of(constants).stream().map(Selection::word).toList();
  }

  public void requireAmong(List<String> known) {
    for (String filter : filters) {
      if (!known.contains(filter)) {
        String fix = known.isEmpty() ? "Leave it out" : "Use one of: " + String.join(", ", known);
        throw new UsageException("Unknown word \"" + filter + "\". " + fix + ".");
      }
    }
  }

  public boolean namesAny(Enum<?>[] constants) {
    return !Collections.disjoint(filters, words(constants));
  }

  /** The constants that the filters name, or all if they name none. */
  public <E extends Enum<E>> List<E> pick(E[] constants) {
    boolean all = !namesAny(constants);
    return List.of(constants).stream().filter(c -> all || filters.contains(word(c))).toList();
  }
}
