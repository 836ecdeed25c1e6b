package dev.weir.policy;

import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.AddressRange;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The keys that an operator is shown as refused or full, and what takes them off the list. */
class RefusedKeysTest extends Requests {
  @ParameterizedTest
  @CsvSource({
    "address=203.0.113.7, 203.0.113.0/24, true",
    "user=alice address=203.0.113.0/24, 203.0.113.7, true",
    "address=203.0.114.7, 203.0.113.0/24, false",
    "user=from 203.0.113.7, 203.0.113.0/24, false",
    "address=unknown, 0.0.0.0/0, false",
  })
  void aKeyIsInARangeThatItsAddressOverlaps(String name, String range, boolean isIn) {
    assertThat(new RefusedKey("a", "id", name, 1).isIn(AddressRange.parse(range))).isEqualTo(isIn);
  }

  @ParameterizedTest
  @ValueSource(strings = {PER_ADDRESS, AT_ONCE})
  void aKeyIsListedUntilItHasBeenQuietForTenMinutes(String kind) {
    configure(kind + 1);
    host.pass(3_600_000);
    admitted(2, A, null);
    host.pass(0);

    host.pass(599_999);
    assertThat(listed()).containsExactly("address=" + A);
    host.pass(1);
    assertThat(listed()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {PER_ADDRESS, AT_ONCE})
  void anUnlockTakesOneKeyOffTheListAndClearingTakesAll(String kind) {
    configure(kind + 1);
    admitted(2, A, null);
    admitted(2, B, null);

    limit("a").unlock(A);
    assertThat(listed()).containsExactly("address=" + B);

    limit("a").clear();
    assertThat(listed()).isEmpty();
    assertThat(admitted(2, B, null)).isOne();
  }

  @Test
  void aSweepDropsTheLeastRefusedKeyOfAFullSet() {
    RefusedKeys keys = new RefusedKeys();
    for (long refusals = 1; refusals <= 4; refusals++) {
      for (int i = 0; i < refusals; i++) {
        // Keys that differ in their upper half alone share a set.
        keys.add(refusals << Integer.SIZE, new KeyMaker.Name("", Set.of()));
      }
    }

    keys.sweep(0);

    assertThat(keys.entries()).map(it -> it.refusals.sum()).containsExactlyInAnyOrder(2L, 3L, 4L);
  }

  @Test
  void theRequestThatTakesTheLastSlotNamesItsKey() {
    configure(AT_ONCE + 2);

    admitted(2, A, null);
    admitted(1, B, null);

    assertThat(((ConcurrencyLimit) limit("a")).fullKeys())
        .map(FullKey::name)
        .containsExactly("address=" + A);
    assertThat(limit("a").status().admitted()).isEqualTo(3);
  }

  @Test
  void aKeyIsNamedByItsAddressWhereThatStandsInForAHeader() {
    configure(PER_KEY + 1);

    admitted(2, A, null);
    admitted(2, B, null, apiKey("s3cret"));

    assertThat(listed()).containsExactlyInAnyOrder("address=" + A, "X-Api-Key=(hidden)");
  }

  private List<String> listed() {
    return limit("a").refusedMost().stream().map(RefusedKey::name).toList();
  }
}
