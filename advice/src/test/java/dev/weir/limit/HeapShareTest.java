package dev.weir.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.HeapShare.Part;
import org.junit.jupiter.api.Test;

class HeapShareTest {
  private static final long MIB = 1 << 20;

  private final HeapShare share = new HeapShare(9 * MIB);
  private final Part counts = bounded(share.newPart(false));
  private final Part otherCounts = bounded(share.newPart(false));
  private final Part places = bounded(share.newPart(true));

  @Test
  void aTableMayTakeTwoThirdsOfWhatTheOthersLeave() {
    counts.add(MIB);
    counts.add(2 * MIB);

    assertThat(counts.allowance()).isEqualTo(6 * MIB);
    assertThat(otherCounts.allowance()).isEqualTo(4 * MIB);
  }

  @Test
  void placesGiveWayToEachOtherAlone() {
    counts.add(6 * MIB);
    places.add(3 * MIB);

    assertThat(places.allowance()).isEqualTo(6 * MIB);
    assertThat(counts.allowance()).isEqualTo(4 * MIB);
    assertThat(bounded(share.newPart(true)).allowance()).isEqualTo(4 * MIB);
  }

  @Test
  void aTableHasSomeRoomThoughTheOthersLeaveNone() {
    counts.add(10 * MIB);

    assertThat(otherCounts.allowance()).isEqualTo(MIB / 4);
  }

  @Test
  void aTableWithARaisedCapIsNeitherBoundedNorCounted() {
    counts.add(MIB);
    counts.setMaxEntries(65_537);
    counts.add(2 * MIB);
    assertThat(counts.allowance()).isEqualTo(Long.MAX_VALUE);
    assertThat(otherCounts.allowance()).isEqualTo(6 * MIB);

    counts.setMaxEntries(65_536);
    counts.setMaxEntries(100);
    assertThat(otherCounts.allowance()).isEqualTo(4 * MIB);
  }

  @Test
  void theShareIsAQuarterOfTheHeap() {
    Part alone = bounded(HeapShare.ofThisHeap().newPart(false));

    assertThat(alone.allowance()).isEqualTo(Runtime.getRuntime().maxMemory() / 4 / 3 * 2);
  }

  private static Part bounded(Part part) {
    part.setMaxEntries(65_536);
    return part;
  }
}
