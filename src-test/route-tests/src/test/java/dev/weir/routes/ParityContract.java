package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Jvm;
import dev.weir.routes.MeteredHost.Answer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The whole of "as without Weir": the host also serves its largest requests, at a like cost. */
abstract class ParityContract extends ParityUnderLoadContract {
  /** Just fits into Tomcat's largest form. It stands in for the limit of a host that has none. */
  private static final int LARGEST = 2_070_000;

  /** Weir reads only what is below its own limits, so a smaller request can be the costlier one. */
  private static final List<Integer> SMALLER = List.of(64_000, 8_000, 1_000, 0);

  /** Code is slow until it is compiled, so a costly request is measured again, up to this often. */
  private static final int MEASUREMENTS = 6;

  ParityContract(String module, String mainClass, String base, String... options) {
    super(module, mainClass, base, options);
  }

  ParityContract(Supplier<Jvm> application, String base, boolean isVirtual) {
    super(application, base, isVirtual);
  }

  Stream<Named<IntFunction<String>>> shapes() {
    return traffic.shapes();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("shapes")
  void theLargestRequestsAreServedAtNoMoreThanTwiceTheCpu(IntFunction<String> shape, TestInfo info)
      throws IOException {
    int largest = largestAccepted(shape);
    List<String> requests = times(4, () -> shape.apply(largest));
    List<Answer> expected = without.send(requests, requests.size());
    List<Answer> answers = with.send(requests, requests.size());
    assertThat(expected).allMatch(answer -> answer.status() == 200);
    // No real name is this long, so Weir may refuse it.
    if (!info.getDisplayName().startsWith("a name")
        || answers.stream().anyMatch(answer -> answer.status() != 429)) {
      assertThat(answers).as("at %d bytes", largest).isEqualTo(expected);
    }

    assertAtMostTwiceTheCpu(shape, largest);
    for (int size : SMALLER) {
      if (size < largest) {
        assertAtMostTwiceTheCpu(shape, size);
      }
    }
  }

  /** Found by bisection without Weir, to within about one percent. */
  private int largestAccepted(IntFunction<String> shape) {
    int accepted = 0;
    int refused = LARGEST;
    for (int size = LARGEST;
        refused - accepted > 16 + accepted / 100;
        size = (accepted + refused) / 2) {
      if (without.send(shape.apply(size)).status() == 200) {
        accepted = size;
      } else {
        refused = size;
      }
    }
    return accepted;
  }

  /**
   * What Weir may spend beyond twice the host's CPU. The doors neither hash a password nor parse
   * JSON, so most requests cost them next to nothing, while Weir parses up to 64 KiB of each.
   */
  private static Duration allowance(int size) {
    return Duration.ofMillis(1).plusNanos(30L * Math.min(size, 64 << 10));
  }

  private void assertAtMostTwiceTheCpu(IntFunction<String> shape, int size) throws IOException {
    List<String> measured = new ArrayList<>();
    for (int i = 0; i < MEASUREMENTS; i++) {
      List<String> requests = times(5, () -> shape.apply(size));
      Duration own = without.cpuOf(requests);
      Duration cost = with.cpuOf(requests);
      if (cost.compareTo(own.multipliedBy(2).plus(allowance(size))) <= 0) {
        return;
      }
      measured.add(cost.toNanos() / 1000 + "/" + own.toNanos() / 1000);
    }
    throw new AssertionError(
        "At %d bytes, the microseconds of CPU with/without Weir were %s".formatted(size, measured));
  }
}
