package dev.weir.limit;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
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
    long[] head = {message.getLong(), message.getLong()};
    String text = message.asCharBuffer().toString();

    assertThat(fingerprints.hash(head[0], head[1], text, text.length()))
        .isEqualTo(Long.parseUnsignedLong(expected, 16));
  }

  @Test
  void dependsOnCallerAccountCredentialAndKeyButNotOnTheCredentialsType() {
    Login login = login(Door.A, "admin");
    long plain = fingerprints.of(login, "secret");

    assertThat(List.of("secret".toCharArray(), "secret".getBytes(US_ASCII)))
        .allMatch(same -> fingerprints.of(login, same) == plain);
    assertThat(
            List.of(
                plain,
                fingerprints.of(login, "Secret"),
                fingerprints.of(login, "secret\0"),
                fingerprints.of(login(Door.B, "admin"), "secret"),
                fingerprints.of(login(Door.A, "Admin"), "secret"),
                new Fingerprints(1, 2).of(login, "secret")))
        .doesNotHaveDuplicates();
  }

  @Test
  void whatCannotBeReadHasNone() {
    assertThat(
            List.of(
                fingerprints.of(login(Door.A, "admin"), null),
                fingerprints.of(login(Door.A, "admin"), new Object()),
                fingerprints.of(login(Door.A, new Object()), "secret")))
        .containsOnly(Login.NO_FINGERPRINT);
  }

  private static Login login(CallerId caller, Object account) {
    Login login = new Login();
    login.caller().set(caller);
    login.reset(true, true, false);
    login.setAccount(account, Door.DIGEST);
    return login;
  }
}
