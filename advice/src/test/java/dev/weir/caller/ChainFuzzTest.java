package dev.weir.caller;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.code_intelligence.jazzer.junit.DictionaryEntries;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("long")
class ChainFuzzTest {
  @DictionaryEntries({"10.1.1.1", ",10.1.1.1", "203.0.113.7", "64:ff9b::", "[::1]:80"})
  @FuzzTest(maxDuration = "15s")
  void readsAsThePlainModelDoes(byte[] input) {
    ParserChecks.chain(List.of(new String(input, ISO_8859_1).split("\n", -1)));
  }
}
