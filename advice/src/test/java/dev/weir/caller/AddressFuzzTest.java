package dev.weir.caller;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.code_intelligence.jazzer.junit.DictionaryEntries;
import com.code_intelligence.jazzer.junit.FuzzTest;
import org.junit.jupiter.api.Tag;

@Tag("long")
class AddressFuzzTest {
  @DictionaryEntries({"1.2.3.4", "::", "::ffff:", "64:ff9b::", "1:2:3:4", "[::1%a]:80"})
  @FuzzTest(maxDuration = "15s")
  void readsAsTheLibraryDoes(byte[] input) {
    ParserChecks.address(new String(input, ISO_8859_1));
  }
}
