package dev.weir.presets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Pattern;

/** A running application that offers what {@link PresetContract} describes. */
public final class StockApplication implements AutoCloseable {
  private static final Pattern READY = Pattern.compile("listening on (\\d+)\\R");

  private final RunningProcess process;
  private final int port;
  private int addressesUsed;
  private int officesUsed;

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

  /** A new client at a private address, which only the burst rule counts. */
  public Http newOffice() {
    return local().forwardedFor("10.%d.%d.1".formatted(1 + ++officesUsed / 256, officesUsed % 256));
  }

  /** Header text, never dialled. */
  public String newAddress() {
    addressesUsed++;
    return (addressesUsed < 256 ? "203.0.113." : "198.51.100.") + addressesUsed % 256;
  }

  public int passwordChecks() {
    return Integer.parseInt(local().get("/probe/checks").body().strip());
  }

  public void awaitPasswordChecks(int count) {
    Eventually.until(count + " checks have begun", () -> passwordChecks() >= count);
  }

  /** Sends a Basic login, and disconnects once its check has begun. */
  public void abandonLogin(String address, String user, String password) throws IOException {
    int checks = passwordChecks();
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write(login("X-Forwarded-For: " + address, user, password));
      awaitPasswordChecks(checks + 1);
    }
  }

  /** The bytes of a Basic login with one more header line. */
  public static byte[] login(String header, String user, String password) {
    String pair = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    return "GET /basic/page HTTP/1.1\r\nHost: localhost\r\n%s\r\nAuthorization: Basic %s\r\n\r\n"
        .formatted(header, pair)
        .getBytes(UTF_8);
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
