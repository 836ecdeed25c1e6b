package dev.weir.agent.reload;

import dev.weir.agent.status.Reloads;
import dev.weir.agent.status.Status;
import dev.weir.config.ConfigException;
import dev.weir.config.ConfigReader;
import dev.weir.config.WeirConfig;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Hands over the config whenever its files have changed and come to rest.
 *
 * <p>It compares content by path, so renames, symbolic links and time stamps need no thought. A
 * file that is half written may parse, so the content must be the same on two polls. A config that
 * failed is tried again, because the cure may lie elsewhere: in a gateway file that only the failed
 * config names, or in a port that comes free.
 */
public final class ConfigWatcher {
  /** A change takes two polls, or three if it names a new gateway file: well within 2 s. */
  public static final long POLL_MILLIS = 400;

  /** Applying looks at every loaded class, so it is tried again less often than reading is. */
  private static final int POLLS_BETWEEN_RETRIES = 12;

  /** More than the reader accepts; a huge file that was named by mistake is not read whole. */
  private static final int MAX_BYTES = 5 << 20;

  private final @Nullable Path file;
  private final Consumer<WeirConfig> apply;
  private final Logger log;
  private List<Path> gatewayFiles = List.of();
  private List<ByteBuffer> seen = List.of();

  /** Polls with unchanged content until the next attempt; zero when none is due. */
  private int countdown;

  private volatile Reloads reloads = new Reloads(0, 0, null);

  /**
   * @param file null for the defaults, which never change
   * @param apply throws if the last config stays in force
   */
  public ConfigWatcher(@Nullable Path file, Consumer<WeirConfig> apply, Logger log) {
    this.file = file;
    this.apply = apply;
    this.log = log;
  }

  /**
   * Reads the config to start with.
   *
   * @throws ConfigException at the first fault
   */
  public WeirConfig readFirst() {
    long began = System.currentTimeMillis();
    ByteBuffer own = contentOf(file);
    WeirConfig config = read();
    seen = withGatewayFiles(own);
    for (Path gatewayFile : gatewayFiles) {
      // It was known too late to be looked at before it was read.
      if (gatewayFile.toFile().lastModified() >= began) {
        countdown = 1;
      }
    }
    return config;
  }

  public void poll() {
    if (!noticeChange() && countdown > 0 && --countdown == 0) {
      attempt();
    }
  }

  public Reloads reloads() {
    return reloads;
  }

  private void attempt() {
    int pollsUntilRetry = 1;
    try {
      WeirConfig config = read();
      if (noticeChange()) {
        return;
      }
      pollsUntilRetry = POLLS_BETWEEN_RETRIES;
      apply.accept(config);
      reloads = new Reloads(reloads.applied() + 1, reloads.failed(), null);
      log.info("reloaded {}: mode {}", file, Status.word(config.mode()));
    } catch (RuntimeException | Error e) {
      countdown = pollsUntilRetry;
      fail(e instanceof ConfigException ? String.valueOf(e.getMessage()) : e.toString());
    }
  }

  private void fail(String problem) {
    if (!problem.equals(reloads.problem())) {
      reloads = new Reloads(reloads.applied(), reloads.failed() + 1, problem);
      log.error("reload refused, the last good config stays in force: {}", problem);
    }
  }

  private WeirConfig read() {
    List<Path> opened = new ArrayList<>();
    WeirConfig config = file == null ? ConfigReader.withoutFile() : ConfigReader.read(file, opened);
    gatewayFiles = opened;
    return ModeOverride.applyTo(config);
  }

  private List<ByteBuffer> withGatewayFiles(ByteBuffer own) {
    List<ByteBuffer> contents = new ArrayList<>(List.of(own));
    for (Path gatewayFile : gatewayFiles) {
      contents.add(contentOf(gatewayFile));
    }
    return contents;
  }

  private boolean noticeChange() {
    List<ByteBuffer> now = withGatewayFiles(contentOf(file));
    if (now.equals(seen)) {
      return false;
    }
    seen = now;
    countdown = 1;
    return true;
  }

  /** Empty if it cannot be read; the reader then says why. A pipe is left to the reader. */
  private static ByteBuffer contentOf(@Nullable Path path) {
    if (path == null || !Files.isRegularFile(path)) {
      return ByteBuffer.allocate(0);
    }
    try (InputStream in = new FileInputStream(path.toFile())) {
      return ByteBuffer.wrap(in.readNBytes(MAX_BYTES));
    } catch (IOException e) {
      return ByteBuffer.allocate(0);
    }
  }
}
