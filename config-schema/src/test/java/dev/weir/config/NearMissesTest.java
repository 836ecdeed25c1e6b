package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NearMissesTest {
  private static final List<String> KEYS = List.of("windowMs", "lockoutMs", "mode", "maxAttempts");

  @Test
  void findsSlipsOfCaseOrderAndLength() {
    assertThat(NearMisses.closest("LOCKOUTMS", KEYS)).containsExactly("lockoutMs");
    assertThat(NearMisses.closest("mdoe", KEYS)).containsExactly("mode");
    assertThat(NearMisses.closest("max_atempts", KEYS)).containsExactly("maxAttempts");
    assertThat(NearMisses.closest("wind", KEYS)).containsExactly("windowMs");
  }

  @Test
  void offersTheThreeNearestOnce() {
    assertThat(
            NearMisses.closest(
                "verify", List.of("verifyToken", "verifyAll", "verifx", "verifx", "verifyId")))
        .containsExactly("verifx", "verifyId", "verifyAll");
  }

  @Test
  void hintsOnlyAtWhatIsNear() {
    assertThat(NearMisses.hint("mod", KEYS)).isEqualTo(" Did you mean \"mode\"?");
    assertThat(NearMisses.hint("colour", KEYS)).isEmpty();
  }
}
