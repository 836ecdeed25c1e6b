package dev.weir.agent.cluster;

import dev.weir.agent.cluster.Store.Batch;
import dev.weir.limit.Change;
import java.io.IOException;
import java.util.List;

/**
 * One rewrite of a stream: it appends the limit's state, and drops the entries that had been read.
 *
 * <p>It drops them last if there is room for both, and else as soon as the room runs out. Places,
 * waits and budgets are written first, and nothing is dropped unless they will fit. The minor
 * counts, which are what a flood leaves behind, get the room that remains.
 */
final class Rewrite {
  /** How much of the state Redis now has. */
  enum Outcome {
    WHOLE,
    WITHOUT_MINOR_COUNTS,
    NO_ROOM
  }

  /** About 120 KB, which are sent before a reply is awaited. */
  private static final int BATCHES_PER_WRITE = 8;

  /** Five strikes, in the hundredths that replicas share. By default no wait starts so low. */
  private static final long MINOR_STRIKES = 500;

  private final Sender sender;
  private final Store store;
  private final Feed feed;
  private final SharedLimit shared;
  private final String read;
  private final long oldBytes;
  private long writtenBytes;
  private String firstWritten = Store.START;
  private boolean hasDropped;

  Rewrite(Sender sender, Store store, Feed feed) {
    this.sender = sender;
    this.store = store;
    this.feed = feed;
    shared = feed.owner;
    read = feed.cursor;
    oldBytes = feed.heldBytes();
  }

  Outcome run() throws IOException {
    String readOfTrial = shared.trial.cursor;
    String imported = feed.imported;
    if (!write(feed.unknownBatches(), false) || !writeState(false)) {
      feed.postponeRewrite();
      return Outcome.NO_ROOM;
    }
    boolean isWhole = writeState(true);
    // A limit that a reload has taken out is emptied, so its listing may have been incomplete.
    if (shared.limit.isOn()) {
      store.trim(feed, read, writtenBytes);
      if (feed.equals(shared.enforced) && !readOfTrial.equals(Store.START)) {
        store.trim(shared.trial, readOfTrial, 0);
      }
      if (imported != null) {
        store.markImported(feed, imported);
      }
    }
    if (store.hasLost(feed, firstWritten)) {
      // The server has evicted the stream to make room for the rest of it.
      return Outcome.NO_ROOM;
    }
    return isWhole ? Outcome.WHOLE : Outcome.WITHOUT_MINOR_COUNTS;
  }

  /** What a flood leaves for each request: one call, an address's strikes, or a few of a name's. */
  private static boolean isMinor(Change change) {
    if (!change.isLevel() || change.outlivesRestart()) {
      return false;
    }
    return switch (change.counter()) {
      case CALLER, SITE, OWED, SUSPECT -> true;
      case BURST -> change.amount() <= 1;
      default -> change.amount() < MINOR_STRIKES;
    };
  }

  private boolean writeState(boolean minor) throws IOException {
    List<Change> part = shared.tombstones.lasting();
    for (int i = 0; part != null; part = shared.limit.stateAsChanges(i++)) {
      List<Change> chosen = part.stream().filter(change -> isMinor(change) == minor).toList();
      if (!chosen.isEmpty()) {
        // Fresh events go ahead, and so do the calls that the part's totals include.
        sender.flush(store);
        if (!write(store.encode(feed, chosen), minor)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean write(List<Batch> batches, boolean minor) throws IOException {
    for (int from = 0; from < batches.size(); from += BATCHES_PER_WRITE) {
      List<Batch> some = batches.subList(from, Math.min(batches.size(), from + BATCHES_PER_WRITE));
      // Minor counts leave room for the events that are to come.
      long spare = minor ? writtenBytes / 2 : 0;
      while (!store.append(Batch.numbered(some), spare)) {
        if (!dropOldEntries(minor)) {
          return false;
        }
      }
      firstWritten = writtenBytes == 0 ? feed.lastWritten : firstWritten;
      writtenBytes += Batch.sizeOf(some);
      store.takeTurn(feed, true);
    }
    return true;
  }

  /** Tells whether it has made room. */
  private boolean dropOldEntries(boolean hasWrittenMajor) throws IOException {
    if (hasDropped || !shared.limit.isOn()) {
      return false;
    }
    if (!hasWrittenMajor) {
      long missing = sizeOfMajor() - writtenBytes;
      // A state that only just fits would leave no room for events, and be rewritten at once.
      if (missing + missing / 8 > store.room.left() + oldBytes) {
        return false;
      }
    }
    hasDropped = true;
    store.trim(feed, read, hasWrittenMajor ? writtenBytes : ~writtenBytes);
    return true;
  }

  private long sizeOfMajor() throws IOException {
    long bytes = Batch.sizeOf(feed.unknownBatches());
    List<Change> part = shared.tombstones.lasting();
    for (int i = 0; part != null; part = shared.limit.stateAsChanges(i++)) {
      bytes += Batch.sizeOf(store.encode(feed, part.stream().filter(c -> !isMinor(c)).toList()));
      store.takeTurn(feed, true);
    }
    return bytes;
  }
}
