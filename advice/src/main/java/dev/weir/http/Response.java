package dev.weir.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.caller.HeaderText;
import dev.weir.config.Term;
import dev.weir.expression.ExpressionException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A response, as features and a login's {@code right} see it. */
record Response(HostCall call, BodyStart start) {
  int status() {
    return call.status();
  }

  boolean hasGone() {
    return call.holds(Term.HAS_GONE);
  }

  /** Many applications set a cookie only for a right login, so Weir's own is left out. */
  @Nullable String header(String name) {
    List<String> lines = new ArrayList<>(Values.linesOf(call.responseHeader(name)));
    lines.removeIf(line -> line.startsWith(DeviceCookies.NAME + "="));
    return HeaderText.joined(lines);
  }

  /** The client chooses whether it is compressed, which must not change the verdict. */
  String body() throws IOException {
    String encoding = header("Content-Encoding");
    byte[] bytes = start.toArray();
    boolean isGzip = bytes.length > 1 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b;
    if (isGzip) {
      return gunzip(bytes).toString(UTF_8);
    } else if (encoding != null && !encoding.matches("(?i)gzip|identity") && !isText(bytes)) {
      throw new ExpressionException("the response is compressed, and not with gzip");
    }
    return new String(bytes, UTF_8);
  }

  /** Some servers name the encoding before they apply it. */
  private static boolean isText(byte[] bytes) {
    return new String(bytes, UTF_8).indexOf('\ufffd') < 0;
  }

  private static ByteArrayOutputStream gunzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      byte[] piece = new byte[4096];
      for (int n = 0; n >= 0 && plain.size() < BodyStart.MAX_BYTES; n = in.read(piece)) {
        plain.write(piece, 0, n);
      }
      return plain;
    } catch (EOFException onlyItsStartWasKept) {
      return plain;
    }
  }
}
