package dev.weir.caller;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.code_intelligence.jazzer.junit.DictionaryEntries;
import com.code_intelligence.jazzer.junit.FuzzTest;
import org.junit.jupiter.api.Tag;

@Tag("long")
class OriginFuzzTest {
  @DictionaryEntries({"https://", "http://a.example", ":443", ":80", "[::1]", "null"})
  @FuzzTest(maxDuration = "15s")
  void givesASafeKey(byte[] input) {
    ParserChecks.origin(new String(input, ISO_8859_1));
  }
}
