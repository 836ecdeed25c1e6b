package dev.weir.policy;

import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.HeaderReader;
import dev.weir.limit.budget.Quota;
import dev.weir.limit.concurrency.Permits;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyedLimitTest extends Requests {
  @Test
  void theAddressStandsInForAMissingUserOrHeaderAndNoTextCanPassForIt() {
    configure(PER_USER + 2);
    assertThat(admitted(1, A, "alice") + admitted(5, B, "alice")).isEqualTo(2);
    assertThat(admitted(5, B, A)).isEqualTo(2);
    assertThat(admitted(5, A, null) + admitted(5, A, "")).isEqualTo(2);

    configure(PER_KEY + 2);
    assertThat(admitted(5, B, null) + admitted(5, B, null, apiKey(""))).isEqualTo(2);
  }

  @Test
  void furtherLinesOfAHeaderMakeNoNewKey() {
    configure(PER_KEY + 2);

    assertThat(admitted(5, A, null, apiKey("k"))).isEqualTo(2);
    assertThat(admitted(5, B, null, apiKey(List.of("k", "other")))).isZero();
  }

  @Test
  void anIpv6NetworkIsOneAddressExceptInBuiltInLimits() {
    assertThat(IntStream.range(1, 501))
        .allMatch(i -> host.write("controlPlane", "2001:db8::" + i, 1) == 1);
    configure(PER_ADDRESS + 5);

    assertThat(IntStream.range(1, 501).mapToLong(i -> admitted(1, "2001:db8::" + i, null)).sum())
        .isEqualTo(5);
    assertThat(admitted(1, "2001:db8:0:1::1", null)).isOne();
    assertThat(limit("a").refusedMost().get(0).name()).isEqualTo("address=2001:db8::/64");
    assertThat(limit("a").unlock("2001:db8::/64")).isOne();
    assertThat(admitted(9, "2001:db8::1", null)).isEqualTo(5);
    assertThat(limit("a").unlock("2001:db8::77")).isOne();
  }

  @Test
  void clientsOfAProxyOnProbationAreToldApart() {
    configure(PER_ADDRESS + 1);

    for (String client : List.of(A, B)) {
      assertThat(admitted(3, "10.0.0.1", null, Map.of("X-Forwarded-For", client))).isOne();
    }
  }

  @Test
  void theKeysRefusedMostAreListedSafelyUntilTheyAreQuiet() {
    configure("per: ['user', 'header:X-Api-Key'], " + PER_ADDRESS + 1);
    admitted(4, A, "eve\n\u001b[2J", apiKey("s3cret"));
    admitted(9, B, null);

    assertThat(limit("a").refusedMost())
        .extracting(RefusedKey::name, RefusedKey::refusals)
        .containsExactly(tuple("address=" + B, 8L), tuple("user=eve??[2J X-Api-Key=(hidden)", 3L));
    host.pass(0);
    host.pass(600_000);
    assertThat(limit("a").refusedMost()).isEmpty();
  }

  @Test
  void aKeyThatIsRefusedOftenStandsOutFromAFloodThatCameFirst() {
    configure(PER_USER + 1);
    for (int i = 0; i < 60_000; i++) {
      admitted(2, A, "flood" + i);
      admitted(i < 10_000 ? 0 : 1, A, "heavy");
      if (i % 1000 == 0) {
        host.pass(0);
      }
    }

    assertThat(limit("a").refusedMost()).hasSizeLessThanOrEqualTo(128);
    assertThat(limit("a").refusedMost().get(0).name()).isEqualTo("user=heavy");
  }

  @Test
  void unlockFreesTheOneKeyThatAValueOrAnIdNames() {
    configure(PER_KEY + 1);
    admitted(1, A, null, apiKey("s3cret"));
    admitted(2, A, null, apiKey("other"));

    assertThat(limit("a").unlock("unknown")).isZero();
    assertThat(limit("a").unlock("s3cret")).isOne();

    assertThat(admitted(1, A, null, apiKey("s3cret"))).isOne();
    assertThat(admitted(1, A, null, apiKey("other"))).isZero();
    assertThat(limit("a").unlock(limit("a").refusedMost().get(0).id())).isOne();
    assertThat(limit("a").refusedMost()).isEmpty();
    assertThat(admitted(5, A, null, apiKey("other"))).isOne();
  }

  @Test
  void unlockFindsAListedKeyByOneOfItsPartsAndLeavesASharedOneAlone() {
    configure("per: ['user', 'address'], " + PER_ADDRESS + 1, "per: [], " + AT_ONCE + 9);
    admitted(2, A, "alice");
    admitted(2, B, "alice");
    admitted(2, B, "bob");

    assertThat(limit("a").unlock("alice")).isEqualTo(2);
    assertThat(admitted(1, B, "bob")).isZero();
    assertThat(limit("a").unlock(B)).isOne();
    assertThat(limit("b").unlock("alice") + limit("b").unlock(B)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"bearer abc, 0", "BEARER   abc, 0", "Bearer ABC, 1", "Basic abc, 1", "abc, 1"})
  void respellingASchemeMakesNoNewKey(String sent, int admitted) {
    configure("per: ['header:authorization'], " + PER_ADDRESS + 1);
    admitted(1, A, null, Map.of("authorization", "Bearer abc"));

    assertThat(admitted(1, A, null, Map.of("authorization", sent))).isEqualTo(admitted);
  }

  @Test
  void aKeyWithNoPlaceLeftIsListedUntilOneIsFreeOrItIsUnlocked() {
    configure(AT_ONCE + 2);
    ConcurrencyLimit limit = (ConcurrencyLimit) limit("a");
    List<Permits.Count> permits = List.of(limit.acquire(7), limit.acquire(7));
    assertThat(limit.needsName(limit.acquire(8))).isFalse();
    assertThat(limit.needsName(permits.get(1))).isTrue();
    permits.get(1).name = "seven";
    host.pass(0);

    assertThat(limit.needsName(permits.get(1))).isFalse();
    assertThat(limit.fullKeys()).hasSize(1);
    assertThat(limit.status().entries()).isEqualTo(2);
    assertThat(limit.status().admitted()).isEqualTo(3);
    permits.get(0).release();
    assertThat(limit.fullKeys()).isEmpty();
    assertThat(List.of(limit.free(7), limit.free(7))).containsExactly(true, false);
  }

  @Test
  void aCallThatAsksWhatIsLeftSpendsLikeAnyOther() {
    configure(PER_ADDRESS + 2);
    BudgetLimit limit = (BudgetLimit) limit("a");

    assertThat(
            List.of(
                limit.admit(7, null, null, false).quota(),
                limit.quota(7),
                limit.admit(7, null, null, false).quota()))
        .extracting(Quota::remaining)
        .containsExactly(1, 1, 0);
    assertThat(limit.admit(7, null, null, false).quota().waitNanos()).isPositive();
    assertThat(limit.status().admitted()).isEqualTo(2);
    assertThat(limit.stateAsChanges(0)).containsExactly(limit.total(7));
  }

  @ParameterizedTest
  @CsvSource({
    "operation, operation=save",
    "device, device=phone",
    "user, address=203.0.113.7",
    "instance, an instance"
  })
  void aKeyIsNamedByThePartsThatItIsCountedPer(String part, String name) {
    host.reload(
        "limits: { a: { kind: 'budget', maxCalls: 1, windowMs: 1000, per: ['" + part + "'] } }",
        "{ method: 'a.B#c', limit: 'a', address: '$0'"
            + (part.equals("device") || part.equals("user") ? ", " + part + ": '$1' }" : " }"));
    Caller caller = new Caller();
    caller.set(CallerId.parse(A));

    assertThat(
            limit("a").keys().nameOf(caller, "save", "phone", null, HeaderReader.NONE, null).text())
        .isEqualTo(name);
  }
}
