package dev.weir.bench.contender;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.function.IntFunction;

/** Numbered texts that are read as a server reads a socket: each a new string, not yet hashed. */
final class Texts {
  private final byte[] bytes;
  private final int[] starts;

  Texts(int count, IntFunction<String> text) {
    StringBuilder all = new StringBuilder();
    starts = new int[count + 1];
    for (int i = 0; i < count; i++) {
      starts[i + 1] = all.append(text.apply(i)).length();
    }
    bytes = all.toString().getBytes(ISO_8859_1);
  }

  /** The deprecated constructor is a plain copy, so it adds the least noise to the baseline. */
  @SuppressWarnings("deprecation")
  String fresh(int index) {
    return new String(bytes, 0, starts[index], starts[index + 1] - starts[index]);
  }
}
