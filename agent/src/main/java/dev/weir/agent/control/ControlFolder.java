package dev.weir.agent.control;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * The folder in which a JVM receives {@link RequestFile}s. Only the JVM's user can enter it.
 *
 * <p>The attach API can reach code in a JVM only by loading an agent, for which Java 21 and later
 * print a warning every time, and finding a JVM with it means signalling every candidate. A Unix
 * socket would set up the host's security providers. Files need neither.
 *
 * <p>The name has a random part, so that no other user can take it first. Once a cleaner has
 * removed the folder, anyone can make another of that name, so it is recognized by its owner and
 * identity.
 *
 * <p>Nothing here opens a file channel, as a file lock would need. That loads the JDK's network
 * library, after which the host can no longer set {@code java.net.preferIPv4Stack}.
 */
public final class ControlFolder {
  private final long nonce;
  private final List<Path> parents;
  private final Logger log;
  private @Nullable Path folder;
  private Map<String, Object> identity = Map.of();
  private boolean swept;
  private boolean warned;
  private boolean closed;

  public ControlFolder(long nonce, List<Path> parents, Logger log) {
    this.nonce = nonce;
    this.parents = parents;
    this.log = log;
  }

  /** Answers the requests that have come. It first makes the folder, if that is not there. */
  public void serve(Function<Request, Reply> handler) {
    Path open = open();
    if (open == null) {
      return;
    }
    for (Path file : ControlFolders.list(open)) {
      try {
        // The folder may have been replaced while it was listed.
        if (file.toString().endsWith(RequestFile.SUFFIX)
            && isOwn()
            && Files.isRegularFile(file, NOFOLLOW_LINKS)) {
          RequestFile.answer(file, handler);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private synchronized @Nullable Path open() {
    if (closed || isOwn()) {
      return folder;
    }
    folder = null;
    if (!swept) {
      swept = true;
      ControlFolders.sweep(parents, null);
    }
    for (Path parent : parents) {
      try {
        // Never the same name twice: others have seen the last one.
        Path made = ControlFolders.create(parent, nonce * (System.nanoTime() | 1));
        identity = identityOf(made);
        folder = made;
        return made;
      } catch (IOException notWritable) {
        // The next parent is tried.
      }
    }
    if (!warned) {
      warned = true;
      log.warn(
          "status, unlock and detach cannot reach this JVM, which can write in none of {}."
              + " Set WEIR_CONTROL_DIR to a folder that it can write in.",
          parents);
    }
    return null;
  }

  private synchronized boolean isOwn() {
    try {
      return folder != null && identityOf(folder).equals(identity);
    } catch (IOException cleanedAway) {
      return false;
    }
  }

  /** The key alone is not enough: a file system gives a freed one to the next file. */
  private static Map<String, Object> identityOf(Path path) throws IOException {
    boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
    return Files.readAttributes(
        path, (unix ? "unix:uid," : "") + "fileKey,isDirectory", NOFOLLOW_LINKS);
  }

  public synchronized void close() {
    closed = true;
    if (folder != null && isOwn()) {
      ControlFolders.delete(folder);
    }
    folder = null;
  }
}
