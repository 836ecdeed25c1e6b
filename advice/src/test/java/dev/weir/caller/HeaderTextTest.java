package dev.weir.caller;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeaderTextTest {
  @Test
  void aCredentialWithoutASchemeIsReadAsItWasSent() {
    assertThat(authorization("aBc")).isEqualTo("aBc");
  }

  @Test
  void aHeaderThatTheHostFailsToReadIsAbsent() {
    assertThat(authorization(HeaderReader.FAILED)).isNull();
  }

  private static String authorization(Object sent) {
    return HeaderText.firstLine((request, name) -> sent, null, "Authorization");
  }
}
