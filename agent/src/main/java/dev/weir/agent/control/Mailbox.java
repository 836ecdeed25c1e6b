package dev.weir.agent.control;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * The folder in which a JVM receives {@link Letter}s. Only the JVM's user can enter it.
 *
 * <p>The attach API can reach code in a JVM only by loading an agent, for which Java 21 and later
 * print a warning every time, and finding a JVM with it means signalling every candidate. A Unix
 * socket would set up the host's security providers. Files need neither.
 *
 * <p>The name has a random part, so that no other user can take it first. The JVM holds a lock on a
 * file inside, which tells its mailbox from one that a crash has left behind.
 */
public final class Mailbox {
  private final long nonce;
  private final Logger log;
  private @Nullable Path folder;
  private @Nullable FileChannel lock;
  private boolean warned;
  private boolean closed;

  public Mailbox(long nonce, Logger log) {
    this.nonce = nonce;
    this.log = log;
  }

  /**
   * Answers the letters that have come. The folder is made now, or again if it was cleaned away.
   */
  public void serve(Function<Request, Reply> handler) {
    Path open = open();
    if (open == null) {
      return;
    }
    for (Path letter : Mailboxes.list(open)) {
      try {
        if (letter.toString().endsWith(Letter.SUFFIX) && Files.exists(letter)) {
          Letter.answer(letter, handler);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private synchronized @Nullable Path open() {
    if (closed || (folder != null && Files.exists(folder.resolve(Mailboxes.LOCK)))) {
      return folder;
    }
    for (Path parent : Mailboxes.parents()) {
      remove();
      if (openIn(parent)) {
        return folder;
      }
    }
    remove();
    if (!warned) {
      warned = true;
      log.warn(
          "status, unlock and detach cannot reach this JVM, which can write in none of {}."
              + " Set WEIR_CONTROL_DIR to a folder that it can write in.",
          Mailboxes.parents());
    }
    return null;
  }

  private boolean openIn(Path parent) {
    if (!Files.isWritable(parent)) {
      return false;
    }
    try {
      // Never the same name twice: others have seen the last one.
      Path made =
          Mailboxes.create(parent, ProcessHandle.current().pid(), nonce * (System.nanoTime() | 1));
      folder = made;
      // It gets its name once it is locked, or a command could take the mailbox for a dead one.
      Path draft = made.resolve("new");
      lock = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      lock.lock();
      Files.move(draft, made.resolve(Mailboxes.LOCK));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  public synchronized void close() {
    closed = true;
    remove();
  }

  private void remove() {
    try {
      if (lock != null) {
        lock.close();
      }
    } catch (IOException e) {
      log.warn("cannot close the lock in {}: {}", folder, e.toString());
    }
    if (folder != null) {
      Mailboxes.delete(folder);
    }
    lock = null;
    folder = null;
  }
}
