package dev.weir.caller;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RangeIndexTest {
  private final Random random = new Random(1);

  @Test
  void findsEveryRangeThatHoldsAnAddressFromTheNarrowestToTheWidest() {
    int found = 0;
    for (int list = 0; list < 200; list++) {
      List<AddressRange> ranges = Stream.generate(this::range).limit(list % 40).toList();
      RangeIndex<AddressRange> index = new RangeIndex<>(ranges, range -> range);
      for (int i = 0; i < 50; i++) {
        AddressRange address = AddressRange.parse(address());
        List<AddressRange> holding =
            ranges.stream()
                .filter(range -> range.contains(address))
                .sorted(Comparator.comparingInt(AddressRange::prefix).reversed())
                .toList();

        assertThat(holding(index, address)).as("%s in %s", address, ranges).isEqualTo(holding);
        found += holding.size();
      }
    }
    assertThat(found).isGreaterThan(10_000);
  }

  @Test
  void anIpv4RangeDoesNotHideTheIpv6RangeAroundItsMappedAddresses() {
    AddressRange everything = AddressRange.parse("::/0");
    AddressRange office = AddressRange.parse("10.0.0.0/8");
    RangeIndex<AddressRange> index = new RangeIndex<>(List.of(office, everything), range -> range);

    assertThat(holding(index, AddressRange.parse("2001:db8::1"))).containsExactly(everything);
    assertThat(holding(index, AddressRange.parse("10.1.2.3"))).containsExactly(office);
    assertThat(holding(index, AddressRange.parse("11.1.2.3"))).isEmpty();
    assertThat(index.find(Bits.UNKNOWN, 0)).isNull();
    assertThat(index.values()).containsExactly(office, everything);
  }

  private static List<AddressRange> holding(RangeIndex<AddressRange> index, AddressRange address) {
    List<AddressRange> all = new ArrayList<>();
    for (var it = index.find(address.high(), address.low()); it != null; it = it.around()) {
      all.add(it.value());
    }
    return all;
  }

  private AddressRange range() {
    String address = address();
    return AddressRange.parse(address + "/" + random.nextInt(address.contains(":") ? 129 : 33));
  }

  /** Few values for each part make ranges that nest, repeat and touch, and set the sign bits. */
  private String address() {
    return random.nextBoolean()
        ? String.join(
            ".", pick("0", "10", "200"), pick("0", "255"), pick("0", "1"), pick("0", "1", "255"))
        : pick("0", "2001", "fc00")
            + ":0:0:"
            + pick("0", "1")
            + ":"
            + pick("0", "8000")
            + "::"
            + pick("0", "1");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
