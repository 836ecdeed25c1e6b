package dev.weir.clusterbenchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.distributed.proxy.ProxyManager;
import io.github.bucket4j.distributed.proxy.optimization.DelayParameters;
import io.github.bucket4j.distributed.proxy.optimization.Optimization;
import io.github.bucket4j.distributed.proxy.optimization.Optimizations;
import io.github.bucket4j.redis.jedis.Bucket4jJedis;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import redis.clients.jedis.RedisClient;

/** A forked JVM that answers each command on its standard input with one number. */
public final class Worker {
  private static final int KEYS = 1024;
  private static final int MAX_ATTEMPTS = 10;
  private static final int VISITS_PER_MILLI = 100;
  private static final long POLL_NANOS = 100_000;
  private static final long PATIENCE_NANOS = Duration.ofSeconds(5).toNanos();

  private final InetAddress[] peers = new InetAddress[KEYS];
  private final Bucket[] buckets = new Bucket[KEYS];
  private final Bucket[] delayingBuckets = new Bucket[KEYS];
  private final ExecutorService pool = Executors.newCachedThreadPool();

  private Worker() {
    Arrays.setAll(peers, Worker::peer);
  }

  public static void main(String[] args) throws Exception {
    Worker worker = new Worker();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        String[] words = line.split(" ");
        System.out.println(worker.run(words[0], Integer.parseInt(words[1])));
      }
    } finally {
      worker.pool.shutdownNow();
    }
  }

  private long run(String command, int number) throws Exception {
    return switch (command) {
      case "lock" -> lock(peer(KEYS + number));
      case "watch" -> watch(peer(KEYS + number));
      case "visit" -> visit(number);
      case "familiar" -> familiar(number);
      case "login" ->
          rate(number, KEYS, key -> Service.login(peers[key], Service.RIGHT) == Service.RIGHT);
      case "call" -> rate(number, KEYS, key -> Service.call(peers[key]));
      case "bucket4j" -> rate(number, 1, key -> buckets[key].tryConsume(1));
      case "delaying" -> rate(number, KEYS, key -> delayingBuckets[key].tryConsume(1));
      case "connect" -> connectBuckets(number);
      default -> throw new IllegalArgumentException(command);
    };
  }

  /** Returns the time just before the attempt that starts the lockout. */
  private static long lock(InetAddress peer) {
    for (int i = 1; i < MAX_ATTEMPTS; i++) {
      Service.login(peer, Service.WRONG);
    }
    long before = System.nanoTime();
    Service.login(peer, Service.WRONG);
    return before;
  }

  /** Returns the time of the first refusal. */
  private static long watch(InetAddress peer) {
    long start = System.nanoTime();
    while (Service.login(peer, Service.ABSENT) != Service.REFUSED) {
      if (System.nanoTime() - start > PATIENCE_NANOS) {
        throw new IllegalStateException("The lockout never arrived");
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    return System.nanoTime();
  }

  /** Signs in so many accounts, at a pace that Redis can follow. */
  private long visit(int accounts) {
    for (int i = 0; i < accounts; i++) {
      Service.signIn(peers[0], "user" + i, Service.RIGHT);
      if (i % VISITS_PER_MILLI == 0) {
        LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
      }
    }
    return accounts;
  }

  /** Locks the address out, so that only the accounts that are familiar there get in. */
  private long familiar(int accounts) {
    int guesses = 0;
    while (Service.signIn(peers[0], "nobody" + guesses, Service.WRONG) != Service.REFUSED) {
      guesses++;
    }
    return IntStream.rangeClosed(0, accounts)
        .filter(i -> Service.signIn(peers[0], "user" + i, Service.ABSENT) != Service.REFUSED)
        .count();
  }

  /** Admitted calls per second over one round; the clock is read after every {@code stride}. */
  private long rate(int threads, int stride, IntPredicate call) throws Exception {
    long start = System.nanoTime();
    Callable<Long> task =
        () -> {
          int first = ThreadLocalRandom.current().nextInt(KEYS);
          long calls = 0;
          while (System.nanoTime() - start < ClusterBenchmark.ROUND.toNanos()) {
            calls += repeat(call, first + (int) calls, stride);
          }
          return calls;
        };
    List<Future<Long>> results = pool.invokeAll(Collections.nCopies(threads, task));
    long elapsed = System.nanoTime() - start;
    long calls = 0;
    for (Future<Long> result : results) {
      calls += result.get();
    }
    return Math.round(calls * 1e9 / elapsed);
  }

  private static int repeat(IntPredicate call, int first, int times) {
    for (int i = 0; i < times; i++) {
      if (!call.test((first + i) & (KEYS - 1))) {
        throw new IllegalStateException("A call was refused");
      }
    }
    return times;
  }

  private long connectBuckets(int port) {
    ProxyManager<byte[]> manager =
        Bucket4jJedis.casBasedBuilder(RedisClient.create("127.0.0.1", port)).build();
    BucketConfiguration rule =
        BucketConfiguration.builder()
            .addLimit(
                l ->
                    l.capacity(1_000_000_000)
                        .refillIntervally(1_000_000_000, Duration.ofMinutes(1)))
            .build();
    Arrays.setAll(buckets, key -> manager.builder().build(peers[key].getAddress(), () -> rule));
    // It makes the same trade as Weir: it decides from memory, and reports later. At Weir's 20
    // ms it would need more round trips than it can make, so it is given a second.
    Optimization delaying =
        Optimizations.delaying(new DelayParameters(1_000_000, Duration.ofSeconds(1)));
    Arrays.setAll(
        delayingBuckets,
        key ->
            manager
                .builder()
                .withOptimization(delaying)
                .build(peer(KEYS + key).getAddress(), () -> rule));
    return buckets.length;
  }

  /** From the range that is set aside for benchmarks. It is a key, and is never dialled. */
  private static InetAddress peer(int number) {
    try {
      return InetAddress.getByAddress(
          new byte[] {(byte) 198, 18, (byte) (number >> 8), (byte) number});
    } catch (UnknownHostException e) {
      throw new IllegalStateException(e);
    }
  }
}
