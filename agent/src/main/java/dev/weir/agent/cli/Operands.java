package dev.weir.agent.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command's words, of which the first may be a pid. */
record Operands(@Nullable Long pid, List<String> rest) {
  static Operands of(List<String> words) {
    return !words.isEmpty() && words.get(0).matches("\\d{1,18}")
        ? new Operands(Long.valueOf(words.get(0)), words.subList(1, words.size()))
        : new Operands(null, words);
  }
}
