package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weir.caller.CallerId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Ways round the guard, and ways to turn it on the innocent, under default settings. */
class GuardEvasionTest extends GuardedLogins {
  private static String spelling(String name, int capitals) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = (capitals >> i & 1) == 0 ? letters[i] : Character.toUpperCase(letters[i]);
    }
    return new String(letters);
  }

  private int spray(String peer, boolean respells) {
    int checked = 0;
    for (int i = 0; i < 500; i++) {
      login(peer, spelling("malloryjones", respells ? 2 * i : 0), "own", RIGHT);
      login(peer, spelling("malloryjones", respells ? 2 * i + 1 : 0), "own", RIGHT);
      checked += login(peer, "user" + i, "Winter1", WRONG) == 0 ? 1 : 0;
      host.pass(7000);
    }
    return checked;
  }

  @Test
  void spellingsOfOnesOwnNameEarnNoCredit() {
    assertEquals(spray(A, false), spray(B, true));
  }

  @Test
  void spellingsOfOneAccountDisplaceNoOthersPlace() {
    host.reload("limits: { auth: { maxEntries: 64 } }");
    login(B, "bob", "right", RIGHT);
    for (int i = 0; i < 3000; i++) {
      login(A, spelling("malloryjonesofthenorth", i), "own", RIGHT);
    }
    assertTrue(auth.admin().explain(CallerId.parse(B), "bob").familiar());
  }

  @Test
  void twoAddressesInParallelDoNotUseUpATravellersAllowance() {
    login("192.0.2.1", "bob", "right", RIGHT);
    for (String peer : List.of(A, B)) {
      List<Attempt> admitted = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        Attempt attempt = Host.guarded(auth, peer, "bob", "guess" + i, false);
        if (Host.begin(auth, attempt) == 0) {
          admitted.add(attempt);
        }
      }
      admitted.forEach(attempt -> Host.end(auth, attempt, WRONG));
    }
    assertEquals(0, login("198.18.0.1", "bob", "right", RIGHT));
  }

  @Test
  void twoDevicesThatTimeOutWithTheRightPasswordAreNotLocked() {
    List<String> devices = List.of("2001:db8::1", "2001:db8::2");
    login(devices.get(0), "bob", "right", RIGHT);
    for (String device : devices) {
      for (int i = 0; i < 10; i++) {
        Attempt attempt = Host.guarded(auth, device, "bob", "right", true);
        assertEquals(0, Host.begin(auth, attempt));
        attempt.cancel();
      }
      host.pass(1000);
    }
    host.pass(2000);
    assertEquals(0, login(devices.get(1), "bob", "right", RIGHT));
  }

  @Test
  void aSlowCheckThatSaysRightLocksNoOne() {
    List<Attempt> slow = new ArrayList<>();
    Host.begin(auth, Host.guarded(auth, A, "bob", "typo", true));
    host.pass(5000);
    for (int i = 0; i < 10; i++) {
      slow.add(Host.guarded(auth, A, "bob", "right", true));
      assertEquals(0, Host.begin(auth, slow.get(i)));
    }
    host.pass(5000);
    slow.forEach(attempt -> Host.end(auth, attempt, RIGHT));
    assertEquals(0, login(A, "bob", "right", RIGHT));
  }

  @Test
  void anOwnersLoginsBuyANeighbourAHundredGuessesADay() {
    int checked = 0;
    for (int i = 0; i < 1000; i++) {
      login(A, "bob", "right", RIGHT);
      checked += login("203.0.113.8", "bob", "guess" + i, WRONG) == 0 ? 1 : 0;
    }
    assertEquals(99 + 10, checked);

    auth.admin().unlockAccount("bob");
    assertEquals(0, mistypeAndSignIn(20));
  }

  @Test
  void anAccountThatAnOfficeSharesMayMistypeAllDay() {
    login(A, "bob", "right", RIGHT);
    for (int day = 0; day < 5; day++) {
      assertEquals(0, mistypeAndSignIn(90));
      host.pass(86_400_000);
    }
  }

  /** Returns the sum of the waits. */
  private long mistypeAndSignIn(int times) {
    long waits = 0;
    for (int i = 0; i < times; i++) {
      waits += login(A, "bob", "typo" + host.clock.nanos() + i, WRONG);
      waits += login(A, "bob", "right", RIGHT);
    }
    return waits;
  }

  @Test
  void anotherSpellingWithManyNetworksLeavesAnAccountAPlace() {
    for (int i = 0; i < 40; i++) {
      login("198.18." + i + ".1", "Admin", "own", RIGHT);
    }
    login(B, "admin", "right", RIGHT);
    for (int i = 0; i < 40; i++) {
      login("198.19." + i + ".1", "Admin", "own", RIGHT);
      login("198.19." + i + ".1", spelling("admin", 1 + i % 31), "own", RIGHT);
    }
    assertTrue(auth.admin().explain(CallerId.parse(B), "admin").familiar());
  }

  @Test
  void aHostThatRespellsTheNameForAnInnerCheckDoesNotWaitForItself() {
    login(B, "alice", "right", RIGHT);
    Attempt outer = Host.guarded(auth, A, "Alice", "right", false);
    assertEquals(0, Host.begin(auth, outer));
    Attempt inner = Host.guarded(auth, A, "alice", "right", false);
    assertFalse(outer.join(inner));
    assertEquals(0, Host.begin(auth, inner));
  }

  @Test
  void aLockoutSaysOnWhoseWordItBlamesAnAddress() {
    for (int i = 0; i < 10; i++) {
      Attempt attempt = auth.newAttempt();
      auth.identify(attempt, Host.GUARDED, "10.0.0.5", Host.HEADERS, Map.of("X-Forwarded-For", A));
      auth.describe(attempt, "bob", "guess" + i);
      Host.finish(auth, attempt, WRONG);
    }
    List<String> lines = host.log.stream().filter(line -> line.contains("event=lockout")).toList();
    assertEquals(1, lines.size());
    assertTrue(lines.get(0).endsWith("caller=" + A + " seconds=300 via=10.0.0.5"), lines.get(0));
  }

  @Test
  void aDottedCapitalIsASpelling() {
    String dotted = "adm\u0130n";
    assertTrue(dotted.equalsIgnoreCase("admin"));
    login(B, "admin", "right", RIGHT);
    int checked = 0;
    for (int i = 0; i < 100; i++) {
      checked += login("198.18." + i + ".1", dotted, "guess" + i, WRONG) == 0 ? 1 : 0;
    }
    assertEquals(10, checked);
  }
}
