package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Accounts.START;
import static dev.weir.limit.lockout.Door.DIGEST;
import static dev.weir.limit.lockout.Places.BROWSER;
import static dev.weir.limit.lockout.Places.FIRSTHAND;
import static dev.weir.limit.lockout.Places.RETURNED;
import static dev.weir.limit.lockout.Rules.DAY;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.caller.Group;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a visit goes in the array of one account's places. */
class PlacesArrayTest {
  private long[] places = Places.NONE;
  private int count;

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 7})
  void theNinthNewBrowserReplacesTheLatestOfItsLike(int latest) {
    range(0, 7).forEach(i -> add(0, BROWSER, i == latest ? START + DAY : START + i));
    assertThat(indexFor(0, BROWSER)).isEqualTo(places.length);
    add(0, BROWSER, latest == 7 ? START + DAY : START);
    add(0, BROWSER | RETURNED, START + 2 * DAY);

    assertThat(indexFor(0, BROWSER)).isEqualTo(latest * Places.LENGTH);
    assertThat(indexFor(0, BROWSER | RETURNED)).isEqualTo(places.length);
  }

  @Test
  void aNewBrowserPushesOutNoneThatHasComeBack() {
    range(0, 24).forEach(i -> add(0, BROWSER | RETURNED, START));

    assertThat(indexFor(0, BROWSER)).isNegative();
  }

  @Test
  void pastEightyPlacesOnlyASpellingsFirstFindsRoomAndPastNinetySixNone() {
    range(0, 79).forEach(spelling -> add(spelling, FIRSTHAND, START));
    assertThat(indexFor(5, FIRSTHAND)).isEqualTo(places.length);

    add(79, FIRSTHAND, START);
    assertThat(indexFor(5, FIRSTHAND)).isEqualTo(5 * Places.LENGTH);

    range(80, 95).forEach(spelling -> add(spelling, FIRSTHAND, START));
    assertThat(indexFor(95, FIRSTHAND)).isEqualTo(places.length);

    add(95, FIRSTHAND, START);
    assertThat(indexFor(96, FIRSTHAND)).isNegative();
  }

  @ParameterizedTest
  @CsvSource({
    "203.0.113.7, 203.0.113.200, true",
    "203.0.113.7, 203.0.112.7, false",
    "2001:db8:0:1::1, 2001:db8:0:ff::2, true",
    "2001:db8:0:1::1, 2001:db8:0:101::1, false",
    "2001:db8:0:1::1, 2001:db9:0:1::1, false",
  })
  void aVisitCountsForItsWholeNetworkAndNoOther(String from, String other, boolean counts) {
    places = new long[Places.LENGTH];
    Places.put(places, 0, 1, START, FIRSTHAND, shortAddress(from));

    assertThat(Places.hasVisitSince(places, shortAddress(other), START)).isEqualTo(counts);
    assertThat(Places.hasVisitSince(places, shortAddress(other), START + 1)).isFalse();
  }

  private static int shortAddress(String address) {
    CallerId id = CallerId.parse(address);
    return Places.shortAddress(Group.IPV4_OR_64.low(id.high(), id.low()));
  }

  private void add(int spelling, int marks, long at) {
    int index = places.length;
    places = Arrays.copyOf(places, index + Places.LENGTH);
    Places.put(places, index, newPlace(spelling), at, marks, 0);
  }

  private int indexFor(int spelling, int marks) {
    return Places.indexFor(places, newPlace(spelling), marks, START + 3 * DAY);
  }

  private long newPlace(int spelling) {
    return Places.placeOf((long) spelling << 48, 0, count++, DIGEST);
  }
}
