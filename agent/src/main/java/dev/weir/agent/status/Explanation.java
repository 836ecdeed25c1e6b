package dev.weir.agent.status;

import static dev.weir.agent.status.Wording.counted;
import static dev.weir.agent.status.Wording.number;
import static dev.weir.agent.status.Wording.since;
import static dev.weir.agent.status.Wording.span;

import dev.weir.caller.AddressRange;
import dev.weir.caller.CallerId;
import dev.weir.caller.CallerResolver;
import dev.weir.config.Mode;
import dev.weir.config.Printable;
import dev.weir.limit.Counter;
import dev.weir.limit.budget.Quota;
import dev.weir.limit.lockout.Standing;
import dev.weir.limit.lockout.Wait;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.HostLocks.TurnedAway;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.RecentLogins.Refused;
import dev.weir.policy.RefusedKey;
import dev.weir.policy.Usage;
import dev.weir.policy.Watchlist.Trust;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a help desk why one user is refused, and what would end it. It changes no count. */
public final class Explanation {
  private static final int MOST_WAITS = 20;

  private final @Nullable CallerId caller;
  private final @Nullable AddressRange range;
  private final @Nullable String account;
  private final List<String> lines = new ArrayList<>();

  /** It needs an account, an address or a range, or the account with one of the others. */
  public Explanation(
      @Nullable CallerId caller, @Nullable AddressRange range, @Nullable String account) {
    this.caller = range == null ? caller : null;
    this.range = range;
    this.account = account;
  }

  /** The explanation, a limit at a time. */
  public String render(Limits limits) {
    blocksAndTrusts(limits);
    limits.all(LockoutLimit.class).forEach(this::waitsInRange);
    limits.all(LockoutLimit.class).forEach(this::hostLock);
    limits.all(LockoutLimit.class).forEach(this::lockout);
    limits.all(KeyedLimit.class).forEach(this::refusedKeys);
    if (lines.isEmpty()) {
      String subject = range != null ? "range" : caller == null ? "account" : "caller";
      lines.add("No limit has refused this " + subject + " lately.");
    }
    Stream.of(caller, range, account)
        .filter(Objects::nonNull)
        .forEach(key -> lines.addAll(usageOf(limits, key.toString())));
    callerWarnings(limits).forEach(warning -> lines.add("Warning: " + warning));
    return lines.stream().map(Printable::of).collect(Collectors.joining("\n"));
  }

  /** A key's refusals and use. The key may be a secret, so it is shown by its id. */
  public static List<String> ofKey(Limits limits, String key) {
    List<String> lines = new ArrayList<>();
    for (KeyedLimit limit : limits.all(KeyedLimit.class)) {
      limit.refusalsOf(key).forEach(refused -> lines.add(refusalsOf(limit, refused, refused.id())));
    }
    lines.addAll(usageOf(limits, key));
    return lines.stream().map(Printable::of).toList();
  }

  private static String refusalsOf(KeyedLimit limit, RefusedKey key, String name) {
    String verb = limit.mode() == Mode.ENFORCE ? ": has refused " : ": would have refused ";
    return limit.name() + verb + counted(key.refusals(), "call") + " of " + name + ".";
  }

  private static List<String> usageOf(Limits limits, String key) {
    List<String> lines = new ArrayList<>();
    for (BudgetLimit limit : limits.all(BudgetLimit.class)) {
      for (Usage usage : limit.usageOf(key)) {
        Quota quota = usage.quota();
        String source = usage.source().isEmpty() ? "" : " (" + usage.source() + ")";
        String used = " has used " + number(quota.used()) + " of " + number(quota.limit()) + source;
        String reset = ", and resets in " + span(quota.resetNanos()) + ".";
        lines.add(limit.name() + ": " + usage.id() + used + reset);
      }
    }
    return lines;
  }

  /** The signs that Weir sees another address than a client has. */
  public static List<String> callerWarnings(Limits limits) {
    CallerResolver callers = limits.callers();
    List<String> warnings = new ArrayList<>(callers == null ? List.of() : callers.warnings());
    limits.all(LockoutLimit.class).forEach(limit -> warnings.add(limit.warning()));
    return warnings.stream().filter(Objects::nonNull).distinct().toList();
  }

  private void blocksAndTrusts(Limits limits) {
    AddressRange addresses = range != null ? range : AddressRange.of(caller);
    CallerResolver callers = limits.callers();
    if (caller == null || callers == null || !callers.allows(caller)) {
      lines.addAll(Watch.blockLines(limits, addresses));
    }
    for (Trust trust : Watch.trustsOf(limits)) {
      if (account != null
          ? account.equals(trust.account())
          : addresses != null && addresses.overlaps(AddressRange.of(trust.network()))) {
        String ago = since(trust.time());
        lines.add(trust.network() + " was trusted for " + trust.account() + " " + ago + " ago.");
      }
    }
  }

  private void waitsInRange(LockoutLimit limit) {
    List<Wait> waits = new ArrayList<>(range == null ? List.of() : limit.waits());
    waits.removeIf(lock -> range == null || !range.overlaps(AddressRange.of(lock.caller())));
    if (!waits.isEmpty()) {
      String mode = limit.mode() == Mode.ENFORCE ? ": " : ": not enforced, but ";
      String name = Status.nameOf(limit);
      lines.add(name + mode + "the range has " + counted(waits.size(), "wait") + " now.");
      waits.stream().limit(MOST_WAITS).forEach(this::describe);
      lines.add("  To end them: weir unlock " + range);
    }
  }

  private void hostLock(LockoutLimit limit) {
    TurnedAway latest = account == null ? null : limit.admin().hostLockOf(account);
    if (latest != null) {
      String ago = since(latest.time()) + " ago";
      lines.add("The server's own lock turned this account away " + ago + ". Weir cannot end it.");
      lines.add("  " + latest.advice());
    }
  }

  private void lockout(LockoutLimit limit) {
    String name = Status.nameOf(limit) + ": ";
    List<Wait> ofAccount = account == null ? List.of() : limit.admin().waitsOf(account);
    Standing standing = caller == null ? null : limit.admin().explain(caller, account);
    List<Refused> refusals = account == null ? List.of() : limit.admin().refusalsOf(account);
    boolean concernsCaller = standing != null && (isUsed(limit) || !standing.waits().isEmpty());
    if (!concernsCaller && ofAccount.isEmpty() && refusals.isEmpty()) {
      return;
    }
    if (!limit.isOn() || (caller != null && limit.isLifted(caller))) {
      lines.add(name + "not refused: " + (limit.isOn() ? "in allow." : "the limit is off."));
      return;
    }
    if (standing == null) {
      String mode = limit.mode() == Mode.ENFORCE ? "" : "in shadow mode, but ";
      String waits = ofAccount.isEmpty() ? "no wait" : counted(ofAccount.size(), "wait");
      lines.add(name + mode + "the account has " + waits + " now.");
      ofAccount.forEach(this::explain);
    } else {
      lines.add(name + verdict(standing, limit.mode()));
      atAddress(limit, standing, ofAccount);
    }
    refusals(refusals, limit.mode());
  }

  /** A preset brings scopes for kinds of login that a given server never sees. */
  private static boolean isUsed(LockoutLimit limit) {
    LimitStatus calls = limit.status();
    return calls.admitted() + calls.refused() + calls.wouldRefuse() > 0;
  }

  private void atAddress(LockoutLimit limit, Standing standing, List<Wait> ofAccount) {
    standing.waits().forEach(this::explain);
    // The standing is that of a login with a password.
    ofAccount.stream().filter(wait -> wait.counter() == Counter.CODE).forEach(this::explain);
    // An address does not say which proxy its requests come through, nor how they are written.
    limit.waits().stream()
        .filter(
            lock ->
                Wording.UNREADABLE.equals(lock.caller())
                    || (lock.counter() == Counter.PROXY && !standing.familiar()))
        .forEach(this::explain);
    if (account != null && standing.familiar()) {
      lines.add("  The account has signed in from this network, so no other wait reaches it here.");
      lines.add("  That holds for this spelling of its name alone, letter case included.");
    } else if (account != null) {
      lines.add("  No recent sign-in of the account from this network is known.");
      // A refusal or an unlock moves an address from one of the account's counters to the other.
      List<Counter> met = standing.waits().stream().map(Wait::counter).toList();
      explainEach(
          "  Another try from here may meet the account's wait:",
          ofAccount.stream().filter(wait -> isOfStrangers(wait) && !met.contains(wait.counter())));
    } else {
      // The operator may not know the account's name, as when a stored hash stands for it.
      explainEach(
          "  It was lately refused at an account that has a wait:",
          limit.waits().stream().filter(wait -> hasRefusedCallerAt(limit, wait)));
    }
  }

  private boolean hasRefusedCallerAt(LockoutLimit limit, Wait wait) {
    String name = wait.account();
    return name != null
        && isOfStrangers(wait)
        && limit.admin().refusalsOf(name).stream().anyMatch(each -> each.caller().equals(caller));
  }

  private static boolean isOfStrangers(Wait wait) {
    return wait.counter() == Counter.ACCOUNT_NEW || wait.counter() == Counter.ACCOUNT_SUSPECT;
  }

  private void explainEach(String heading, Stream<Wait> waits) {
    List<Wait> shown = waits.limit(MOST_WAITS).toList();
    if (!shown.isEmpty()) {
      lines.add(heading);
      shown.forEach(this::explain);
    }
  }

  private void refusals(List<Refused> latest, Mode mode) {
    String verb = mode == Mode.ENFORCE ? "  Refused " : "  Would have refused ";
    for (Refused each : latest) {
      lines.add(verb + each.caller() + " " + since(each.time()) + " ago, by " + each.rule() + ".");
    }
    // Only a refusal shows whose password is among those that wait.
    if (latest.stream().anyMatch(each -> each.rule().equals(Counter.PASSWORD.word()))) {
      lines.add("  By password: it is " + Wording.reason(Counter.PASSWORD) + ".");
      lines.add("  If that was the owner, give the account a new password.");
    }
  }

  private String verdict(Standing standing, Mode mode) {
    long longest =
        standing.waits().stream()
            .filter(lock -> lock.counter() != Counter.REPEAT)
            .mapToLong(Wait::remainingNanos)
            .max()
            .orElse(0);
    if (longest > 0) {
      return (mode == Mode.ENFORCE ? "refused for " : "in shadow mode, but would be refused for ")
          + span(longest)
          + ".";
    }
    return account == null
        ? "this address is not locked out. Give --account to check an account too."
        : "not locked out; up to " + counted(standing.left(), "failure") + " before a wait.";
  }

  private void describe(Wait lock) {
    Counter rule = lock.counter();
    lines.add(
        (rule == Counter.PROXY ? "  If it comes through " : "  ")
            + Wording.subject(lock)
            + (" (" + rule.word() + ", " + span(lock.remainingNanos()) + "): ")
            + (Wording.reason(lock) + "."));
  }

  private void explain(Wait lock) {
    describe(lock);
    boolean isShared = lock.counter() == Counter.PROXY || Wording.UNREADABLE.equals(lock.caller());
    String own = Locks.isOfAccount(lock) ? "--account NAME" : String.valueOf(caller);
    lines.add("  To end it: weir unlock " + (isShared ? Wording.subject(lock) : own));
    if (isOfStrangers(lock)) {
      lines.add("  To let in its owner alone: weir trust --account NAME --from ADDRESS");
    }
  }

  private void refusedKeys(KeyedLimit limit) {
    for (RefusedKey key : limit.refusedMost()) {
      if (hasPart(key, "address", caller)
          || hasPart(key, "address", caller == null ? null : caller.family())
          || (range != null && key.isIn(range))
          || hasPart(key, "user", account)) {
        lines.add(refusalsOf(limit, key, key.name()));
        lines.add("  To end it: weir unlock " + key.id());
      }
    }
  }

  private static boolean hasPart(RefusedKey key, String part, @Nullable Object value) {
    return value != null && (" " + key.name() + " ").contains(" " + part + "=" + value + " ");
  }
}
