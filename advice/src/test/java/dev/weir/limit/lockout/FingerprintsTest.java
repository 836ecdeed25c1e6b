package dev.weir.limit.lockout;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Counter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintsTest {
  private final Fingerprints fingerprints =
      new Fingerprints(0x0706050403020100L, 0x0f0e0d0c0b0a0908L);

  /** The key and the message count up from zero. The values are OpenSSL's. */
  @ParameterizedTest
  @CsvSource({
    "16, cc4fdd1a7d908b66",
    "18, 8ffc389cb473e63e",
    "22, 7ffe7b9ba320872e",
    "24, f464aeb267349c8c",
    "38, b3f47496ae3a36a1",
  })
  void isSipHash13(int bytes, String expected) {
    ByteBuffer message = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < bytes; i++) {
      message.put(i, (byte) i);
    }
    String text = message.asCharBuffer().toString();

    assertThat(fingerprints.hash(text, text.length()))
        .isEqualTo(Long.parseUnsignedLong(expected, 16));
  }

  @Test
  void dependsOnCredentialAndKeyButNotOnTheCredentialsType() {
    long plain = fingerprints.of("secret");

    assertThat(List.of("secret".toCharArray(), "secret".getBytes(US_ASCII)))
        .allMatch(same -> fingerprints.of(same) == plain);
    assertThat(
            List.of(
                plain,
                fingerprints.of("Secret"),
                fingerprints.of("secret\0"),
                new Fingerprints(1, 2).of("secret")))
        .doesNotHaveDuplicates();
  }

  @Test
  void whatCannotBeReadHasNone() {
    Login unreadable = new Login(fingerprints);
    unreadable.setAccount(new Object(), Door.DIGEST);
    unreadable.setCredential("secret", true);

    assertThat(List.of(fingerprints.of(null), fingerprints.of(7), unreadable.fingerprint()))
        .containsOnly(Login.NO_FINGERPRINT);
  }

  @Test
  void aRightPasswordGetsNoRow() {
    Door door = new Door(10, 100);
    Login login = door.guarded(Door.A, "alice");
    door.patientAttempt(login, Verdict.RIGHT);
    login = door.guarded(Door.B, "alice");
    login.setCredential("right", true);
    door.lockout.begin(login);

    assertThat(login.check.ownPermit.rowOf(Counter.PASSWORD)).isNull();
  }
}
