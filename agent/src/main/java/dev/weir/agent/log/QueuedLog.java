package dev.weir.agent.log;

import dev.weir.agent.thread.BoundedQueue;
import dev.weir.config.LogConfig;
import dev.weir.policy.LockoutNotice;
import dev.weir.policy.SuspectLogin;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Marker;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.Level;
import org.slf4j.helpers.SubstituteLogger;

/**
 * An SLF4J logger that only queues: a sink that blocks or throws changes no decision. It is made
 * directly, because {@code LoggerFactory} would obey the host's {@code -Dslf4j.provider}.
 */
public final class QueuedLog extends EventRecordingLogger {
  private static final long serialVersionUID = 1L;

  /** Room for a burst of lockouts; beyond it their lines are dropped and counted. */
  private static final int LOCKOUT_CAPACITY = 4096;

  /** A flood of lockouts must not hide which accounts it opened. */
  private static final int SUSPECT_CAPACITY = LOCKOUT_CAPACITY + 2048;

  /** Clients can cause any number of those lines, so all others have room of their own. */
  private static final int CAPACITY = 2 * LOCKOUT_CAPACITY;

  private final transient BoundedQueue<LogEntry> queue = new BoundedQueue<>();
  private final AtomicLong dropped = new AtomicLong();
  private transient volatile LogSink sink = new LogSink(LogConfig.DEFAULT);
  private long reportedDropped;

  public QueuedLog() {
    // The superclass has every level on. Its own queue is not used.
    super(new SubstituteLogger("weir", null, true), null);
  }

  public void writeTo(LogSink next) {
    sink = next;
  }

  /** Writes what is queued, and blocks if the sink does. */
  public synchronized void flush() {
    List<LogEntry> lines = queue.drain(CAPACITY);
    if (lines.isEmpty()) {
      return;
    }
    int taken = lines.size();
    long droppedSoFar = dropped.get();
    if (droppedSoFar > reportedDropped) {
      Object[] count = {droppedSoFar - reportedDropped};
      lines.add(LogEntry.now(Level.WARN, "log lines dropped: {}", count));
    }
    try {
      sink.write(lines);
      reportedDropped = droppedSoFar;
    } catch (IOException e) {
      dropped.addAndGet(taken);
    }
  }

  /** Forgets the lines of a start that failed. */
  public void discard() {
    queue.drain(CAPACITY);
  }

  /** Lines that found the queue full, or that the sink refused. */
  public long dropped() {
    return dropped.get();
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level, Marker marker, String pattern, Object[] arguments, Throwable thrown) {
    LogEntry line = LogEntry.now(level, pattern, arguments);
    int room = line.event() instanceof SuspectLogin ? SUSPECT_CAPACITY : CAPACITY;
    if (!queue.offer(line, line.event() instanceof LockoutNotice ? LOCKOUT_CAPACITY : room)) {
      dropped.incrementAndGet();
    }
  }
}
