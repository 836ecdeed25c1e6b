package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CookiesTest {
  @Test
  void findsACookieWhereverItStandsAndOnEveryLine() {
    assertThat(Values.cookies("id", List.of("id=1; a=2;id = \"3\" ;", "b=4; id=5=6")))
        .containsExactly("1", "3", "5=6");
  }

  @Test
  void theNameInsideAnotherNameOrAValueIsNoCookie() {
    assertThat(Values.cookies("id", "sid=1; id2=2; a=id=3; id; ;; idid=4")).isEmpty();
    assertThat(Values.cookies("id", null)).isEmpty();
  }
}
