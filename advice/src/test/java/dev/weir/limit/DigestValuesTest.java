package dev.weir.limit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The values of the first release, whose replicas share a Redis with this one's. */
class DigestValuesTest {
  private final Digest digest = new Digest(42);

  @Test
  void ofNumbers() {
    assertThat(digest.of(1, 2)).isEqualTo(-1346383997449309271L);
  }

  @ParameterizedTest
  @CsvSource({
    "'', -1462734187217165816",
    "'a', 3249626590787481501",
    "'möller', -9013227208215235471",
    "'config.', -6325613166745764230",
    "'12345678', -8380295513544864102",
    "'config.patch', 1996803833104670130",
    "'0123456789abcdef', 1338338653702360728",
    "'0123456789abcdefg', -8696801283212375069",
    "'gateway.restart.request/device-0123456789', 3055020469635028055",
    "'Ж', -4770988526932669808",
    "'aЖb', -6578980208953284863",
    "'Жора', -1989562862102851832",
    "'Александр', -4377804833635898763",
    "'пользователь@example.org', 8424785491348463937",
    "'a\ud800', 2536043379802774941",
  })
  void ofText(String text, long value) {
    assertThat(digest.of(7, text)).isEqualTo(value);
  }

  @Test
  void aLetterBeyondLatin1IsToldFromItsLowByteAnywhereInAName() {
    String plain = "a".repeat(40);
    for (int at = 0; at < plain.length(); at++) {
      String other = plain.substring(0, at) + "\u0161" + plain.substring(at + 1);
      assertThat(digest.of(7, other)).as(other).isNotEqualTo(digest.of(7, plain));
    }
  }
}
