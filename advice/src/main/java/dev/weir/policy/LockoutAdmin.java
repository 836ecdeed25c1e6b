package dev.weir.policy;

import dev.weir.caller.AddressRange;
import dev.weir.caller.CallerId;
import dev.weir.limit.lockout.Controls;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Standing;
import dev.weir.limit.lockout.Wait;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an operator can ask of one scope of a lockout, and do to it. */
public final class LockoutAdmin {
  private final LockoutLimit limit;
  private final Controls controls;

  LockoutAdmin(LockoutLimit limit) {
    this.limit = limit;
    controls = limit.lockout.controls;
  }

  /** Where a client that is not exempt stands, at an account or at none. */
  public Standing explain(CallerId caller, @Nullable String account) {
    Login login = loginAt(limit.guards() ? account : null);
    login.caller().set(caller);
    return controls.standing(login);
  }

  /** The waits of an account and of its familiar places, under any spelling of its name. */
  public List<Wait> waitsOf(String account) {
    return loginsAt(account).flatMap(login -> controls.waitsOf(login).stream()).toList();
  }

  /** Newest first. In shadow mode they are those that would have been. */
  public List<RecentLogins.Refused> refusalsOf(String account) {
    return loginsAt(account)
        .flatMap(login -> limit.observer.recent.refusalsOf(login.foldedAccount()).stream())
        .toList();
  }

  /** The host's own lock has turned away this account, or else that of the attempt. */
  public void noteHostLock(Attempt attempt, @Nullable Object account, String advice) {
    Login login = account instanceof String name ? loginAt(name) : attempt.login;
    limit.hostLocks.add(login.foldedAccount(), advice);
  }

  public HostLocks.@Nullable TurnedAway hostLockOf(String account) {
    return limit.hostLocks.of(loginAt(account).foldedAccount());
  }

  public List<String> hostLockWarnings() {
    return limit.hostLocks.warnings();
  }

  /** Ends all of an account's familiar places, and returns how many it had here. */
  public int forget(String account) {
    return loginsAt(account).mapToInt(controls::forgetPlaces).sum();
  }

  /** The account, and the stored hashes that have lately been checked under its name. */
  private Stream<Login> loginsAt(String account) {
    Login named = loginAt(account);
    return Stream.concat(
        Stream.of(named), limit.hashIds.of(named.foldedAccount()).stream().map(this::loginAt));
  }

  /** Makes the caller's network a familiar place of this exact name; false if there is no room. */
  public boolean trust(CallerId caller, String account) {
    boolean trusted = false;
    for (Login login : loginsAt(account).toList()) {
      login.caller().set(caller);
      trusted |= limit.guards() && !login.hasTooLongName() && controls.trust(login);
    }
    return trusted;
  }

  public boolean hasAnyPlace(String account) {
    return loginsAt(account).anyMatch(controls::hasAnyPlace);
  }

  public boolean hasPlace(Watchlist.Trust trust) {
    AddressRange network = AddressRange.of(trust.network());
    return network != null && explain(network.first(), trust.account()).familiar();
  }

  /** Frees every caller, network and place that overlaps a range; tells whether a wait ended. */
  public boolean unlock(AddressRange range) {
    return controls.unlockEach(id -> range.overlaps(AddressRange.of(id)));
  }

  /** Visits each caller that has failed as a stranger so lately, with how often it has. */
  public void forEachFailing(long nanos, ObjIntConsumer<CallerId> visitor) {
    controls.forEachFailing(nanos, visitor);
  }

  private Login loginAt(@Nullable String account) {
    Login login = limit.newAttempt().login;
    login.reset(true, true, false, false);
    login.setAccount(account, limit.lockout.hashes());
    limit.lockout.migrate(login);
    return login;
  }

  /**
   * Frees a caller, its groups and their permits; tells whether a wait ended or a permit was out.
   */
  public boolean unlock(CallerId caller) {
    return controls.unlock(caller);
  }

  /** Frees an account and its familiar places; tells whether a wait ended. */
  public boolean unlockAccount(String name) {
    return loginsAt(name).map(controls::unlockAccount).reduce(false, Boolean::logicalOr);
  }
}
