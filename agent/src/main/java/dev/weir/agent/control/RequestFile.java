package dev.weir.agent.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weir.config.Printable;
import dev.weir.jdk.OsProcess;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One request and its reply, in one file.
 *
 * <p>The sender writes the request, gives the file its final name and keeps it open. The JVM claims
 * it by another name, appends the reply and deletes it. So a request is carried out once, and the
 * reply to a detach outlives the control folder.
 *
 * <p>Windows lets a file be renamed or deleted only while all who have it open did so as a channel.
 * The sender does. The JVM must not open one (see {@link ControlFolder}), so it renames the file
 * before it opens it, and deletes it after closing it.
 */
public final class RequestFile implements AutoCloseable {
  public static final String SUFFIX = ".weir-request";

  /** Ends a reply. No reply holds one: its text has been made printable. */
  private static final char END = '\0';

  private final Path path;
  private final FileChannel file;
  private final long requestLength;

  /** Posts a request in a folder that only this user can enter. */
  public RequestFile(Path folder, Request request) throws IOException {
    Path draft = folder.resolve(OsProcess.ownPid() + "-" + System.nanoTime());
    path = Path.of(draft + SUFFIX);
    file = FileChannel.open(draft, CREATE_NEW, READ, WRITE);
    Channels.newOutputStream(file)
        .write((request.verb() + "\n" + request.subject()).getBytes(UTF_8));
    requestLength = file.size();
    Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
  }

  public Path path() {
    return path;
  }

  /** Null until the whole reply is there. */
  public @Nullable Reply reply() throws IOException {
    String text = read(Channels.newInputStream(file.position(requestLength)));
    String[] parts = text.split("\n", 2);
    return text.indexOf(END) < 0
        ? null
        : new Reply(Integer.parseInt(parts[0]), parts[1].substring(0, parts[1].indexOf(END)));
  }

  /** Takes back a request that has not been collected, lest it be carried out much later. */
  @Override
  public void close() throws IOException {
    Files.deleteIfExists(path);
    file.close();
  }

  /** The JVM's side. A handler's exception is passed on after the sender has been told. */
  public static void answer(Path path, Function<Request, Reply> handler) throws IOException {
    File claimed = new File(path + ".claimed");
    if (!path.toFile().renameTo(claimed)) {
      // The sender has taken it back.
      return;
    }
    try (InputStream in = new FileInputStream(claimed);
        OutputStream file = new FileOutputStream(claimed, true)) {
      Request request = parse(read(in));
      Reply reply = new Reply(Reply.FAILED, "the command failed in the JVM; see Weir's log.");
      try {
        reply =
            request == null
                ? new Reply(Reply.USAGE, "that JVM's Weir lacks this command. Use its own jar.")
                : handler.apply(request);
      } finally {
        String text = reply.code() == Reply.DONE ? reply.text() : Printable.of(reply.text());
        file.write((reply.code() + "\n" + text + END).getBytes(UTF_8));
      }
    } finally {
      claimed.delete();
    }
  }

  private static @Nullable Request parse(String text) {
    for (Request.Verb verb : Request.Verb.values()) {
      if (text.startsWith(verb + "\n")) {
        return new Request(verb, text.substring(text.indexOf('\n') + 1));
      }
    }
    return null;
  }

  private static String read(InputStream in) throws IOException {
    return new String(in.readAllBytes(), UTF_8);
  }
}
