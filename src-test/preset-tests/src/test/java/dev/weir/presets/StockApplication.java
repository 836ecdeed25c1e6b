package dev.weir.presets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import java.util.Locale;
import java.util.regex.Pattern;

/** A running application that offers what {@link PresetContract} describes. */
public final class StockApplication implements AutoCloseable {
  private static final Pattern READY = Pattern.compile("listening on (\\d+)\\R");

  private final RunningProcess process;
  private final int port;
  private int addressesUsed;

  /** How the application's store of users answers a password check. */
  public enum Store {
    UP,
    DOWN,
    SLOW,
    HELD
  }

  private StockApplication(RunningProcess process) {
    this.process = process;
    port = Integer.parseInt(process.awaitOutput(READY).group(1));
  }

  public static StockApplication start(Jvm jvm) {
    return new StockApplication(jvm.start());
  }

  public RunningProcess process() {
    return process;
  }

  public int port() {
    return port;
  }

  /** A direct local client. */
  public Http local() {
    return Http.at(port);
  }

  /** A client that no other test has used, as a proxy on this machine presents it. */
  public Http newClient() {
    return local().forwardedFor(newAddress());
  }

  /** Header text, never dialled. */
  public String newAddress() {
    addressesUsed++;
    return (addressesUsed < 256 ? "203.0.113." : "198.51.100.") + addressesUsed % 256;
  }

  public int passwordChecks() {
    return Integer.parseInt(local().get("/probe/checks").body().strip());
  }

  public void store(Store state) {
    String path = "/probe/store/" + state.name().toLowerCase(Locale.ROOT);
    assertThat(local().post(path, "").status()).isEqualTo(200);
  }

  @Override
  public void close() {
    process.kill();
    process.close();
  }
}
