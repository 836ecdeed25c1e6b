package com.example.routes.common;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;

/**
 * Hand-written logins at {@code /door/NAME}, the same on every stack. A door's name says how it
 * reads the request or how it answers. A login is right if what it read has the word "right", and
 * waits for the test if that has the word "hold". Each answer tells what was read.
 */
public final class Doors {
  private static final String ORIGIN = "https://doors.example";
  private static final AtomicInteger CHECKS = new AtomicInteger();

  private Doors() {}

  /** The body comes in two pieces, to be sent one after the other. */
  public record Answer(int status, Map<String, String> headers, List<byte[]> body) {}

  public static String nameIn(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public static String text(byte[] body) {
    return new String(body, ISO_8859_1);
  }

  public static CompletableFuture<Answer> answer(
      String door, String read, UnaryOperator<String> header) {
    if (List.of("checks", "held", "release").contains(door)) {
      String count = door.equals("checks") ? CHECKS.toString() : Site.page("probe", door);
      return CompletableFuture.completedFuture(answer(200, Map.of(), count.getBytes(UTF_8)));
    }
    CHECKS.incrementAndGet();
    String secret = door.equals("basic") ? basic(header.apply("Authorization")) : read;
    Answer answer = judge(door, secret, header);
    return secret.contains("hold")
        ? Site.pause("hold").thenApply(released -> answer)
        : CompletableFuture.completedFuture(answer);
  }

  private static String basic(String header) {
    return header == null ? "" : text(Base64.getDecoder().decode(header.substring(6)));
  }

  private static boolean accepts(String door, String read) {
    if (door.startsWith("keys")) {
      return Keys.accept(read, Integer.parseInt(door.substring("keys".length())));
    }
    return door.equals("hash") ? Hashes.accept(read) : read.contains("right");
  }

  private static Answer judge(String door, String read, UnaryOperator<String> header) {
    boolean compresses = "gzip".equals(header.apply("Accept-Encoding"));
    boolean isRight = accepts(door, read);
    Map<String, String> headers = new HashMap<>();
    headers.put("X-Read", read.length() + "/" + read.hashCode());
    if (ORIGIN.equals(header.apply("Origin"))) {
      headers.put("Access-Control-Allow-Origin", ORIGIN);
    }
    if (VirtualThreads.isCurrent()) {
      headers.put("X-Thread", "virtual");
    }
    byte[] body = ("{\"ok\":" + isRight + "}").getBytes(UTF_8);
    if (read.contains("outage")) {
      return answer(503, headers, body);
    } else if (door.equals("redirect")) {
      headers.put("Location", isRight ? "/home" : "/again");
      return answer(302, headers, body);
    } else if (door.equals("session") && isRight) {
      headers.put("Set-Cookie", "session=1");
    } else if (compresses) {
      headers.put("Content-Encoding", "gzip");
    }
    return answer(
        isRight || door.equals("rpc") ? 200 : 401, headers, compresses ? gzip(body) : body);
  }

  private static Answer answer(int status, Map<String, String> headers, byte[] body) {
    int half = (body.length + 1) / 2;
    return new Answer(
        status,
        headers,
        List.of(Arrays.copyOf(body, half), Arrays.copyOfRange(body, half, body.length)));
  }

  private static byte[] gzip(byte[] plain) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
