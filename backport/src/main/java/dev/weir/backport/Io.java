package dev.weir.backport;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.zip.ZipError;
import xyz.wagyourtail.jvmdg.version.Ref;
import xyz.wagyourtail.jvmdg.version.Stub;

/** Backports for {@code java.io}, {@code java.nio} and {@code java.net}. */
public final class Io {
  private Io() {}

  @Stub
  public static byte[] readAllBytes(InputStream in) throws IOException {
    return readNBytes(in, Integer.MAX_VALUE);
  }

  @Stub
  public static byte[] readNBytes(InputStream in, int most) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] chunk = new byte[8192];
    for (int count = 0; count >= 0 && all.size() < most; ) {
      count = in.read(chunk, 0, Math.min(chunk.length, most - all.size()));
      all.write(chunk, 0, Math.max(0, count));
    }
    return all.toByteArray();
  }

  @Stub
  public static long transferTo(Reader in, Writer out) throws IOException {
    long count = 0;
    for (int c = in.read(); c >= 0; c = in.read(), count++) {
      out.write(c);
    }
    return count;
  }

  @Stub
  public static String toString(ByteArrayOutputStream bytes, Charset charset) {
    return new String(bytes.toByteArray(), charset);
  }

  @Stub(ref = @Ref("java/net/URLDecoder"))
  public static String decode(String text, Charset charset) throws IOException {
    return URLDecoder.decode(text, charset.name());
  }

  @Stub(ref = @Ref("java/nio/file/Path"))
  public static Path of(String first, String[] more) {
    return Paths.get(first, more);
  }

  @Stub(ref = @Ref("java/nio/file/Path"))
  public static Path of(URI uri) {
    return Paths.get(uri);
  }

  @Stub(ref = @Ref("java/nio/file/Files"))
  public static String readString(Path file, Charset charset) throws IOException {
    return charset.newDecoder().decode(ByteBuffer.wrap(Files.readAllBytes(file))).toString();
  }

  /** Before Java 12 an archive opens only from the disk, so one inside another is copied there. */
  @Stub(ref = @Ref("java/nio/file/FileSystems"))
  public static FileSystem newFileSystem(Path archive, Map<String, ?> options) throws IOException {
    Path file = archive;
    if (archive.getFileSystem() != FileSystems.getDefault()) {
      file = Files.createTempFile("weir-", ".jar");
      file.toFile().deleteOnExit();
      Files.copy(archive, file, REPLACE_EXISTING);
    }
    try {
      return FileSystems.newFileSystem(file, (ClassLoader) null);
    } catch (ZipError e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** In Java 8 this and its kin return a {@code Buffer}, which makes them other methods. */
  @Stub
  public static ByteBuffer limit(ByteBuffer buffer, int limit) {
    return (ByteBuffer) ((Buffer) buffer).limit(limit);
  }

  @Stub
  public static ByteBuffer position(ByteBuffer buffer, int position) {
    return (ByteBuffer) ((Buffer) buffer).position(position);
  }

  @Stub
  public static ByteBuffer flip(ByteBuffer buffer) {
    return (ByteBuffer) ((Buffer) buffer).flip();
  }

  @Stub
  public static ByteBuffer get(ByteBuffer buffer, int index, byte[] into) {
    position(buffer.duplicate(), index).get(into);
    return buffer;
  }

  @Stub
  public static ByteBuffer put(ByteBuffer to, int index, ByteBuffer from, int offset, int length) {
    position(to.duplicate(), index).put(position(limit(from.duplicate(), offset + length), offset));
    return to;
  }
}
