package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Door.DIGEST;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** What a login keeps, and what it takes from the one that it is checked inside of. */
class LoginTest {
  private final Accounts accounts = new Accounts();

  @Test
  void aReusedLoginKeepsNothingOfItsLastUser() {
    accounts.signIn(A, "alice");
    Login login = accounts.login(A, "alice");
    accounts.check(login, RIGHT);

    login.reset(true, true, false, false);

    assertThat(login.isFamiliar()).isFalse();
    assertThat(login.hasCredential()).isFalse();
    assertThat(login.shownName(false)).isNull();
  }

  @Test
  void aCopyComesFromTheSameBrowser() {
    accounts.check(accounts.inBrowser("laptop", A, "alice"), RIGHT);

    Login copy = accounts.inBrowser("laptop", B, "alice").copy(true, DIGEST);

    assertThat(accounts.controls.standing(copy).familiar()).isTrue();
  }

  @Test
  void anInnerLoginHasTheOuterOnesBrowserUnlessItHasItsOwn() {
    Login outer = accounts.inBrowser("laptop", B, "alice");
    accounts.check(accounts.inBrowser("laptop", A, "alice"), RIGHT);
    Login without = accounts.login(B, "alice");
    Login withOwn = accounts.inBrowser("phone", B, "alice");

    without.runInside(outer, DIGEST);
    withOwn.runInside(outer, DIGEST);

    assertThat(accounts.controls.standing(without).familiar()).isTrue();
    assertThat(accounts.controls.standing(withOwn).familiar()).isFalse();
  }

  @Test
  void aNameTakenFromAnAmbiguousLoginMakesNoPlaceFamiliar() {
    Login outer = accounts.login(A, "alice");
    outer.markAmbiguous();
    Login inner = accounts.login(A, null);
    inner.runInside(outer, DIGEST);

    accounts.check(inner, RIGHT);

    assertThat(inner.account()).isEqualTo(outer.account());
    assertThat(accounts.isFamiliar(A, "alice")).isFalse();
  }

  @Test
  void aPasswordInsideATokensCheckIsALoginOfItsOwnAndATokenInsideAPasswordsIsNot() {
    Login password = accounts.login(A, "alice");
    Login token = accounts.door.login(A);
    token.reset(true, false, false, false);

    assertThat(password.differsFrom(token)).isTrue();
    assertThat(token.differsFrom(password)).isFalse();
  }

  @Test
  void aPasswordIsTheSameAsTextAndAsCharacters() {
    Login characters = accounts.door.guarded(A, "alice");
    characters.setCredential("secret".toCharArray(), true);

    assertThat(accounts.login(A, "alice", "secret").hasCredentialOf(characters)).isTrue();
    assertThat(characters.hasCredentialOf(accounts.login(A, "alice", "secret"))).isTrue();
    assertThat(characters.hasCredentialOf(accounts.login(A, "alice", "other"))).isFalse();
  }

  @Test
  void onlyACredentialOfNoLengthIsEmpty() {
    assertThat(List.<Object>of("", new char[0], new byte[0])).allMatch(Fingerprints::isEmpty);
    assertThat(List.<Object>of(" ", new char[1], new byte[1], 0)).noneMatch(Fingerprints::isEmpty);
  }

  @Test
  void aBrowserIsPrintedWithoutItsId() {
    assertThat(new Browser("secret", true).toString()).isNotEmpty().doesNotContain("secret");
  }
}
