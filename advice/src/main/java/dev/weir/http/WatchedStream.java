package dev.weir.http;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A response's body, whose closing ends the request. */
final class WatchedStream extends FilterOutputStream {
  private final Ending ending;

  WatchedStream(OutputStream body, Ending ending) {
    super(body);
    this.ending = ending;
  }

  /** The inherited method would write byte by byte. */
  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
  }

  /** The inherited method would flush first, which fails if the host has closed the body. */
  @Override
  public void close() throws IOException {
    ending.accept(null);
    out.close();
  }
}
