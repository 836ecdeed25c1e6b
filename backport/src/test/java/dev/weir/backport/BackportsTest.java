package dev.weir.backport;

import static java.lang.invoke.MethodType.methodType;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds each backport that has logic of its own to the JDK's method. */
class BackportsTest {
  private final List<String> calls = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "a", " \t a b\n", "\u2003a\u00a0", "\0a\r\n\rb\n\n", "😀 "})
  void text(String text) {
    assertThat(Lang.strip(text)).isEqualTo(text.strip());
    assertThat(Lang.stripLeading(text)).isEqualTo(text.stripLeading());
    assertThat(Lang.stripTrailing(text)).isEqualTo(text.stripTrailing());
    assertThat(Lang.isBlank(text)).isEqualTo(text.isBlank());
    assertThat(Lang.lines(text)).containsExactlyElementsOf(text.lines().toList());
    assertThat(Lang.repeat(text, 0) + Lang.repeat(text, 3)).isEqualTo(text.repeat(3));
    assertThat(Lang.compare(text, "a")).isEqualTo(CharSequence.compare(text, "a"));
  }

  /** Stored keys are made of these. */
  @Test
  void numbers() {
    java.util.HexFormat jdk = java.util.HexFormat.of();
    long[] values =
        Stream.concat(
                Stream.of(0L, 1L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, 0xffffffffL),
                new Random(1).longs(200).boxed())
            .mapToLong(Long::longValue)
            .toArray();
    for (long x : values) {
      assertThat(HexFormat.of().toHexDigits(x)).isEqualTo(jdk.toHexDigits(x));
      assertThat(HexFormat.of().toHexDigits((char) x)).isEqualTo(jdk.toHexDigits((char) x));
      assertThat(HexFormat.fromHexDigitsToLong("-" + jdk.toHexDigits(x), 1, 17)).isEqualTo(x);
      Duration time = Duration.ofMillis(x >>> 1);
      assertThat(
              List.of(Lang.toHoursPart(time), Lang.toMinutesPart(time), Lang.toSecondsPart(time)))
          .containsExactly(time.toHoursPart(), time.toMinutesPart(), time.toSecondsPart());
      for (long y : values) {
        assertThat(Lang.multiplyHigh(x, y)).isEqualTo(Math.multiplyHigh(x, y));
      }
    }
  }

  @Test
  void hexDigitsAreAscii() {
    for (int c = -1; c <= Character.MAX_VALUE; c++) {
      assertThat(HexFormat.isHexDigit(c)).isEqualTo(java.util.HexFormat.isHexDigit(c));
    }
    assertThatThrownBy(() -> HexFormat.fromHexDigitsToLong("+1"))
        .isInstanceOf(NumberFormatException.class);
    assertThatThrownBy(() -> HexFormat.fromHexDigitsToLong("0".repeat(17)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void collections() {
    List<Object> source = new ArrayList<>(List.of(1, 2, 1));
    List<?> list = Util.listCopyOf(source);
    Set<?> set = Util.setCopyOf(source);
    source.clear();

    assertThat(list).isEqualTo(List.of(1, 2, 1)).isUnmodifiable();
    assertThat(set).isEqualTo(Set.of(1, 2)).isUnmodifiable();
    assertThat(Util.mapOf(1, 2, 3, 4)).isEqualTo(Map.of(1, 2, 3, 4));
    assertThat(Util.toList(Stream.of(1, null))).isEqualTo(Stream.of(1, null).toList());
    assertThat(Util.dropWhile(Stream.of(1, 2, 1), n -> n == 1)).containsExactly(2, 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 8192, 8193, 20_000})
  void streams(int size) throws IOException {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);

    assertThat(Io.readAllBytes(new ByteArrayInputStream(bytes))).isEqualTo(bytes);
    for (int most : new int[] {0, 1, 8192, 10_000}) {
      assertThat(Io.readNBytes(new ByteArrayInputStream(bytes), most))
          .isEqualTo(new ByteArrayInputStream(bytes).readNBytes(most));
    }
  }

  @Test
  void buffersKeepTheirPositions() {
    ByteBuffer from = ByteBuffer.wrap("abcdef".getBytes(UTF_8)).position(5);
    ByteBuffer to = Io.put(ByteBuffer.allocate(6).position(4), 1, from, 2, 2);
    byte[] read = new byte[3];
    Io.get(to, 1, read);

    assertThat(read).containsExactly('c', 'd', 0);
    assertThat(List.of(from.position(), from.limit(), to.position())).containsExactly(5, 6, 4);
  }

  @Test
  void emptyHandles() throws Throwable {
    for (Class<?> result : List.of(void.class, boolean.class, long.class, String.class)) {
      assertThat(Invoke.empty(methodType(result, int.class)).invoke(1))
          .isEqualTo(MethodHandles.empty(methodType(result, int.class)).invoke(1));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void foldsAtEveryPosition(int at) throws Throwable {
    MethodHandle target =
        recording(String.class, String.class, String.class, String.class, String.class);
    MethodHandle combiner = recording(String.class, String.class);
    for (MethodHandle each : List.of(combiner, MethodHandles.dropReturn(combiner))) {
      assertSame(
          Invoke.foldArguments(target, at, each), MethodHandles.foldArguments(target, at, each));
    }
  }

  @Test
  void cleansUpAfterAResultAndAfterAFailure() throws Throwable {
    MethodHandle returning = recording(String.class, String.class, String.class);
    MethodHandle throwing =
        MethodHandles.dropArguments(
            MethodHandles.throwException(String.class, IOException.class).bindTo(new IOException()),
            0,
            String.class,
            String.class);
    MethodHandle cleanup = recording(String.class, Throwable.class, String.class, String.class);
    MethodHandle silentCleanup = recording(void.class, Throwable.class);
    for (MethodHandle target : List.of(returning, throwing)) {
      assertSame(Invoke.tryFinally(target, cleanup), MethodHandles.tryFinally(target, cleanup));
      MethodHandle silent = MethodHandles.dropReturn(target);
      assertSame(
          Invoke.tryFinally(silent, silentCleanup),
          MethodHandles.tryFinally(silent, silentCleanup));
    }
  }

  private void assertSame(MethodHandle backport, MethodHandle jdk) {
    assertThat(backport.type()).isEqualTo(jdk.type());
    assertThat(trace(backport)).isEqualTo(trace(jdk));
  }

  /** The calls that the handle makes, and its outcome. */
  private List<String> trace(MethodHandle handle) {
    calls.clear();
    List<String> arguments = List.of("a", "b", "c", "d").subList(0, handle.type().parameterCount());
    Throwable thrown =
        catchThrowable(() -> calls.add("= " + handle.invokeWithArguments(arguments)));
    calls.add("threw " + thrown);
    return List.copyOf(calls);
  }

  private MethodHandle recording(Class<?> result, Class<?>... parameters)
      throws ReflectiveOperationException {
    return MethodHandles.lookup()
        .bind(this, "record", methodType(String.class, Object[].class))
        .asCollector(Object[].class, parameters.length)
        .asType(methodType(result, parameters));
  }

  String record(Object[] arguments) {
    calls.add(Arrays.toString(arguments));
    return Arrays.toString(arguments);
  }
}
