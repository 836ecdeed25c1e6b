package dev.weir.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SamplesTest {
  @Test
  void aResultIsClearOnlyIfTheConfidenceIntervalLeavesOutTheTarget() {
    // The standard error is 1 / √3, and Student's t for 2 degrees of freedom is 4.303.
    Samples samples = of(9.0, 10.0, 11.0);

    assertThat(samples.describeMean("%.2f")).isEqualTo("10.00 ±2.48");
    assertThat(samples.verdict(7)).isEqualTo("met");
    assertThat(samples.verdict(8)).isEqualTo("met, within the noise");
    assertThat(samples.verdict(12)).isEqualTo("**missed**, within the noise");
    assertThat(samples.verdict(13)).isEqualTo("**missed**");
    assertThat(of(10.0).verdict(1)).isEqualTo("met, within the noise");
  }

  @Test
  void aRatioPairsTheSamplesThatWereTakenTogether() {
    assertThat(of(30.0, 10.0).over(of(10.0, 20.0)).mean()).isEqualTo(1.75);
  }

  private static Samples of(Double... values) {
    return Samples.of(List.of(values), Double::doubleValue);
  }
}
