package dev.weir.backport;

import java.nio.ByteBuffer;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;
import xyz.wagyourtail.jvmdg.version.Ref;
import xyz.wagyourtail.jvmdg.version.Stub;

/** Backports for {@code java.util} and its subpackages. */
public final class Util {
  private Util() {}

  @Stub(ref = @Ref(value = "java/util/List", member = "of"))
  public static List<?> listOf(Object... items) {
    return items.length == 0 ? Collections.emptyList() : listCopyOf(Arrays.asList(items));
  }

  @Stub(ref = @Ref(value = "java/util/List", member = "copyOf"))
  public static List<?> listCopyOf(Collection<?> items) {
    return Collections.unmodifiableList(new ArrayList<>(items));
  }

  @Stub(ref = @Ref(value = "java/util/Set", member = "of"))
  public static Set<?> setOf(Object... items) {
    return setCopyOf(Arrays.asList(items));
  }

  @Stub(ref = @Ref(value = "java/util/Set", member = "copyOf"))
  public static Set<?> setCopyOf(Collection<?> items) {
    return Collections.unmodifiableSet(new LinkedHashSet<>(items));
  }

  @Stub(ref = @Ref(value = "java/util/Map", member = "of"))
  public static Map<?, ?> mapOf(Object... keysAndValues) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return Collections.unmodifiableMap(map);
  }

  @Stub(ref = @Ref(value = "java/util/Map", member = "copyOf"))
  public static Map<?, ?> mapCopyOf(Map<?, ?> map) {
    return Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }

  @Stub(ref = @Ref("java/util/Map"))
  public static Map.Entry<?, ?> entry(Object key, Object value) {
    return new AbstractMap.SimpleImmutableEntry<>(key, value);
  }

  @Stub
  public static List<?> toList(Stream<?> items) {
    return Collections.unmodifiableList(items.collect(Collectors.toList()));
  }

  @Stub
  public static <T> Stream<T> dropWhile(Stream<T> items, Predicate<T> test) {
    List<T> kept = new ArrayList<>();
    items.sequential().filter(item -> !kept.isEmpty() || !test.test(item)).forEach(kept::add);
    return kept.stream();
  }

  @Stub
  public static Object orElseThrow(Optional<?> optional) {
    return optional.get();
  }

  @Stub
  public static int orElseThrow(OptionalInt optional) {
    return optional.getAsInt();
  }

  @Stub
  public static boolean isEmpty(Optional<?> optional) {
    return !optional.isPresent();
  }

  @Stub(ref = @Ref("java/util/Objects"))
  public static Object requireNonNullElse(@Nullable Object value, Object other) {
    return value != null ? value : Objects.requireNonNull(other);
  }

  @Stub(ref = @Ref("java/util/Objects"))
  public static Object requireNonNullElseGet(@Nullable Object value, Supplier<?> other) {
    return value != null ? value : Objects.requireNonNull(other.get());
  }

  @Stub(ref = @Ref(value = "java/util/Arrays", member = "equals"))
  public static boolean rangesEqual(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
    return ByteBuffer.wrap(a, aFrom, aTo - aFrom).equals(ByteBuffer.wrap(b, bFrom, bTo - bFrom));
  }

  @Stub(ref = @Ref("java/util/concurrent/CompletableFuture"))
  public static CompletableFuture<?> failedFuture(Throwable failure) {
    CompletableFuture<?> future = new CompletableFuture<>();
    future.completeExceptionally(failure);
    return future;
  }

  @Stub
  public static void update(Checksum checksum, byte[] bytes) {
    checksum.update(bytes, 0, bytes.length);
  }
}
