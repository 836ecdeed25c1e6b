package dev.weir.bench.contender;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.netty.util.NetUtil;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The guard's job from libraries: Netty parses the address, Caffeine holds places and counters,
 * Bucket4j counts failures, and Guava's SipHash tells a repeat from a guess.
 *
 * <p>Where there is a choice, it is the faster one. A right login from a familiar place is one
 * look-up, a clock read and two atomic updates. It has no growing waits and no suspect callers,
 * knows only a caller's last wrong password, refuses a parallel login where Weir lets it wait, and
 * lets a flood evict a lock.
 */
final class LibraryGuard implements Guard {
  private static final long FAMILIAR_MILLIS = Duration.ofDays(30).toMillis();

  /** A place's time is written this seldom, so that most logins only read it. */
  private static final long REFRESH_MILLIS = Duration.ofDays(1).toMillis();

  private static final int FAMILY_FACTOR = 10;
  private static final Bandwidth ONE = refilled(Rules.MAX_ATTEMPTS);
  private static final Bandwidth FAMILY = refilled(FAMILY_FACTOR * Rules.MAX_ATTEMPTS);

  /** Buckets could tell the wait, at the price of a second call. */
  private static final long REFUSED = Rules.FAILURE_WINDOW.toMillis();

  /** Puts IPv4 addresses where no IPv6 prefix is. */
  private static final long IPV4 = 0xFFFF_FFFFL << Integer.SIZE;

  private record Place(String account, long network) {}

  private static final class Counter {
    final Bandwidth limit;
    final AtomicInteger checking = new AtomicInteger();
    volatile @Nullable Bucket failures;
    volatile long lastGuess;
    volatile long signedInAt;

    Counter(Bandwidth limit) {
      this.limit = limit;
    }

    /** No more checks run at once than failures are left. {@link #leave} follows in any case. */
    boolean enter() {
      int rank = checking.incrementAndGet();
      Bucket bucket = failures;
      return rank <= (bucket == null ? limit.getCapacity() : bucket.getAvailableTokens());
    }

    void leave() {
      checking.decrementAndGet();
    }

    synchronized void fail() {
      Bucket bucket = failures;
      if (bucket == null) {
        bucket = Bucket.builder().addLimit(limit).build();
        failures = bucket;
      }
      bucket.tryConsume(1);
    }
  }

  private final Host host = new Host();
  private final Form.KeyReader addresses;
  private final Cache<Place, Counter> places;
  private final Cache<Object, Counter> strangers;
  private final Cache<Long, Counter> families;
  private final HashFunction fingerprint =
      Hashing.sipHash24(
          ThreadLocalRandom.current().nextLong(), ThreadLocalRandom.current().nextLong());

  LibraryGuard(Form form, int cap) {
    addresses = form.keyReader();
    places = Caffeine.newBuilder().maximumSize(cap).build();
    strangers = Caffeine.newBuilder().maximumSize(cap).build();
    families = Caffeine.newBuilder().maximumSize(cap).build();
  }

  @Override
  public long signIn(Request request) {
    byte[] bytes = NetUtil.createByteArrayFromIpAddressString((String) addresses.read(request));
    boolean ipv4 = bytes.length == Integer.BYTES;
    long caller = ipv4 ? IPV4 | Ints.fromByteArray(bytes) : Longs.fromByteArray(bytes);
    // The last byte is what tells an address from its /24, and a /64 from its /56.
    Place place = new Place(request.account(), caller >>> Byte.SIZE);
    Counter familiar = places.getIfPresent(place);
    long now = System.currentTimeMillis();
    if (familiar != null && now - familiar.signedInAt < FAMILIAR_MILLIS) {
      return checkFamiliar(request, familiar, now);
    }
    Counter own = strangers.get(caller, key -> new Counter(ONE));
    Counter account =
        strangers.get(request.account().strip().toLowerCase(Locale.ROOT), key -> new Counter(ONE));
    long outcome =
        ipv4
            ? checkStranger(request, own, account)
            : checkStranger(
                request, own, account, families.get(caller >>> 16, key -> new Counter(FAMILY)));
    if (outcome == OK) {
      own.failures = null;
      places.get(place, key -> new Counter(ONE)).signedInAt = now;
    }
    return outcome;
  }

  private long checkFamiliar(Request request, Counter place, long now) {
    try {
      long outcome = place.enter() ? host.signIn(request) : REFUSED;
      if (outcome == WRONG && isNewGuess(request, place)) {
        place.fail();
      } else if (outcome == OK
          && (place.failures != null || now - place.signedInAt > REFRESH_MILLIS)) {
        place.failures = null;
        place.signedInAt = now;
      }
      return outcome;
    } finally {
      place.leave();
    }
  }

  /** The first counter is the caller's own. */
  private long checkStranger(Request request, Counter... counters) {
    boolean admitted = true;
    for (Counter counter : counters) {
      admitted &= counter.enter();
    }
    try {
      long outcome = admitted ? host.signIn(request) : REFUSED;
      if (outcome == WRONG && isNewGuess(request, counters[0])) {
        for (Counter counter : counters) {
          counter.fail();
        }
      }
      return outcome;
    } finally {
      for (Counter counter : counters) {
        counter.leave();
      }
    }
  }

  private boolean isNewGuess(Request request, Counter counter) {
    long guess =
        fingerprint
            .newHasher()
            .putLong(request.account().hashCode())
            .putUnencodedChars(request.token())
            .hash()
            .asLong();
    boolean isNew = guess != counter.lastGuess;
    counter.lastGuess = guess;
    return isNew;
  }

  private static Bandwidth refilled(int failures) {
    return Bandwidth.builder()
        .capacity(failures)
        .refillIntervally(failures, Rules.FAILURE_WINDOW)
        .build();
  }
}
