package dev.weir.login;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The first bytes of a body. Those of a request are held, and then handed to the application. */
public final class BodyStart {
  /** Room for a login with several long tokens, and little enough to hold for every request. */
  static final int MAX_BYTES = 64 * 1024;

  /** Its position is where the application has read to, and its limit is the number added. */
  private ByteBuffer bytes = ByteBuffer.allocate(0);

  private boolean isOpen;
  private boolean hasEnded;

  BodyStart(boolean isWanted) {
    isOpen = isWanted;
  }

  /** Whether more bytes are wanted. */
  public boolean isOpen() {
    return isOpen;
  }

  /** Copies what the buffers have left, and does not move their positions. */
  public void add(@Nullable ByteBuffer @Nullable ... buffers) {
    for (ByteBuffer buffer : buffers == null ? new ByteBuffer[0] : buffers) {
      if (buffer != null) {
        int end = bytes.limit();
        int size = end + buffer.remaining();
        if (size > bytes.capacity()) {
          bytes = ByteBuffer.wrap(Arrays.copyOf(bytes.array(), Math.max(size, 2 * end)));
        }
        bytes.limit(size).put(end, buffer, buffer.position(), buffer.remaining());
      }
    }
    isOpen &= bytes.limit() <= MAX_BYTES;
  }

  /** Blocks until the stream has ended or the limit is passed. */
  void read(InputStream in) throws IOException {
    byte[] piece = new byte[512];
    while (isOpen) {
      int count = in.read(piece);
      if (count < 0) {
        end();
      } else {
        add(ByteBuffer.wrap(piece, 0, count));
      }
    }
  }

  public void end() {
    hasEnded |= isOpen;
    isOpen = false;
  }

  boolean isWhole() {
    return hasEnded;
  }

  byte[] toArray() {
    return Arrays.copyOf(bytes.array(), bytes.limit());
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
