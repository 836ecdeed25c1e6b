package dev.weir.agent.log;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/**
 * An SLF4J logger that only queues: a sink that blocks or throws changes no decision. It is made
 * directly, because {@code LoggerFactory} would obey the host's {@code -Dslf4j.provider}.
 */
public final class QueuedLog extends LegacyAbstractLogger {
  private static final long serialVersionUID = 1L;

  /** Room for a burst of lockouts; beyond it lines are dropped and counted. */
  private static final int CAPACITY = 4096;

  private record Line(long millis, Level level, String pattern, Object @Nullable [] arguments) {}

  private final transient BlockingQueue<Line> queue = new ArrayBlockingQueue<>(CAPACITY);
  private final transient OutputStream sink;
  private final AtomicLong dropped = new AtomicLong();

  public QueuedLog(OutputStream sink) {
    this.sink = sink;
    name = "weir";
  }

  /** Writes what is queued. */
  public synchronized void flush() {
    for (Line line = queue.poll(); line != null; line = queue.poll()) {
      String text =
          Instant.ofEpochMilli(line.millis()).truncatedTo(ChronoUnit.MILLIS)
              + " weir "
              + line.level()
              + " "
              + MessageFormatter.basicArrayFormat(line.pattern(), line.arguments())
              + "\n";
      try {
        sink.write(text.getBytes(StandardCharsets.UTF_8));
      } catch (IOException e) {
        dropped.incrementAndGet();
      }
    }
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level, Marker marker, String pattern, Object[] arguments, Throwable thrown) {
    if (!queue.offer(new Line(System.currentTimeMillis(), level, pattern, arguments))) {
      dropped.incrementAndGet();
    }
  }

  @Override
  protected @Nullable String getFullyQualifiedCallerName() {
    return null;
  }

  @Override
  public boolean isTraceEnabled() {
    return false;
  }

  @Override
  public boolean isDebugEnabled() {
    return false;
  }

  @Override
  public boolean isInfoEnabled() {
    return true;
  }

  @Override
  public boolean isWarnEnabled() {
    return true;
  }

  @Override
  public boolean isErrorEnabled() {
    return true;
  }
}
