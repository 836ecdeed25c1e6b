package dev.weir.limit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import org.junit.jupiter.api.Test;

class KeptSecretsTest {
  @Test
  void nothingIsKeptOfARightCredential() {
    Door door = new Door(10, 100);
    Login login = door.login(Door.A);
    login.guard();
    login.setAccount("bob", Door.DIGEST);
    login.setFingerprint(12345);
    assertEquals(0, door.lockout.begin(login));
    long ofFingerprint = login.key(Counter.REPEAT).hash;
    door.lockout.end(login, Verdict.RIGHT, login.account());
    login.forgetSecrets();
    assertNotEquals(ofFingerprint, login.key(Counter.REPEAT).hash);
  }
}
