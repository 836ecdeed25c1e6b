package dev.weir.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The first bytes of a body. Those of a request are held, and then handed to the application. */
public final class BodyStart {
  /** Room for a login with several long tokens, and little enough to hold for every request. */
  static final int MAX_BYTES = 64 * 1024;

  private static final byte[] NONE = {};

  /** Enough for most logins at one go. */
  private static final int FIRST_READ = 128;

  private interface Source {
    int read(byte[] into, int from, int most) throws IOException;
  }

  /** Its position is where the application has read to, and its limit is the number added. */
  private ByteBuffer bytes = ByteBuffer.wrap(NONE);

  private boolean isOpen;
  private boolean hasEnded;
  private @Nullable Throwable failure;

  void want() {
    isOpen = true;
  }

  /** Whether more bytes are wanted. */
  public boolean isOpen() {
    return isOpen;
  }

  /** Copies what the buffer has left, and does not move its position. */
  public void add(@Nullable ByteBuffer buffer) {
    if (buffer != null) {
      add(buffer, buffer.remaining());
    }
  }

  private void add(ByteBuffer buffer, int count) {
    makeRoom(count);
    buffer.duplicate().get(bytes.array(), size(), count);
    grow(count);
  }

  private void makeRoom(int count) {
    int end = size();
    if (end + count > bytes.capacity()) {
      bytes = ByteBuffer.wrap(Arrays.copyOf(bytes.array(), Math.max(end + count, 2 * end)), 0, end);
    }
  }

  private void grow(int count) {
    bytes.limit(size() + count);
    isOpen &= size() <= MAX_BYTES;
  }

  /** Copies only as much of an array or of buffers as is wanted, since nobody needs it back. */
  void sample(@Nullable Object data) {
    if (data instanceof byte[] array) {
      sample(ByteBuffer.wrap(array));
    } else if (data instanceof Object[] buffers) {
      Arrays.stream(buffers).forEach(this::sample);
    } else if (data instanceof ByteBuffer buffer) {
      add(buffer, Math.min(buffer.remaining(), MAX_BYTES + 1 - bytes.limit()));
    }
  }

  /** Blocks until the stream has ended or the limit is passed. */
  public void read(InputStream in) {
    readFrom(in::read);
  }

  /** Takes what a channel that does not block has for now. */
  public void poll(ReadableByteChannel channel) {
    readFrom((into, from, most) -> channel.read(ByteBuffer.wrap(into, from, most)));
  }

  private void readFrom(Source source) {
    try {
      for (int count = 1; isOpen && count != 0; ) {
        makeRoom(size() == 0 ? FIRST_READ : 1);
        count =
            source.read(bytes.array(), size(), Math.min(bytes.capacity(), MAX_BYTES + 1) - size());
        if (count < 0) {
          end();
        } else {
          grow(count);
        }
      }
    } catch (Exception e) {
      fail(e);
    }
  }

  public void end() {
    hasEnded |= isOpen;
    isOpen = false;
  }

  /** The rest cannot be had. What was taken is still given back. */
  public void giveUp() {
    isOpen = false;
  }

  /** The upload has broken off. */
  public void fail(Throwable cause) {
    failure = cause;
    isOpen = false;
  }

  public @Nullable Throwable failure() {
    return failure;
  }

  public boolean isWhole() {
    return hasEnded;
  }

  int size() {
    return bytes.limit();
  }

  /** One character for each byte. */
  String raw() {
    return new String(bytes.array(), 0, size(), ISO_8859_1);
  }

  byte[] toArray() {
    return Arrays.copyOf(bytes.array(), bytes.limit());
  }

  /** Whether Weir has done its own reading, and holds bytes that the application has yet to get. */
  public boolean isUnread() {
    return !isOpen && bytes.hasRemaining();
  }

  /** What the application has not read yet. Reading from this buffer counts as its reading. */
  public ByteBuffer unread() {
    return bytes;
  }

  /** Hands over at most this many of the unread bytes. */
  public byte[] take(int most) {
    byte[] taken = new byte[Math.min(most, bytes.remaining())];
    bytes.get(taken);
    return taken;
  }

  public byte[] take() {
    return take(bytes.remaining());
  }
}
