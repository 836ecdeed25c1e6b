package dev.weir.caller;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FirstHeaderLineTest {
  @Test
  void aCredentialWithoutASchemeIsReadAsItWasSent() {
    assertThat(authorization("aBc")).isEqualTo("aBc");
  }

  @Test
  void aHeaderThatTheHostFailsToReadIsAbsent() {
    assertThat(authorization(HeaderReader.FAILED)).isNull();
  }

  private static String authorization(Object sent) {
    return FirstHeaderLine.of((request, name) -> sent, null, "Authorization", new Caller());
  }
}
