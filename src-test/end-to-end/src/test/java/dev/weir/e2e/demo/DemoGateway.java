package dev.weir.e2e.demo;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The packaged demo gateway in a JVM of its own, on a free port. It trusts 127.0.0.1 as a proxy, so
 * a test can speak for any client address.
 *
 * <pre>{@code
 * try (DemoGateway gateway = DemoGateway.start(config -> config.put("mode", "shadow"))) {
 *   gateway.client("203.0.113.7").tryToken("wrong");
 * }
 * }</pre>
 */
public final class DemoGateway implements AutoCloseable {
  public static final String TOKEN = "demo-token-0123456789";
  public static final String PASSWORD = "demo-password-0123456789";
  public static final String HOOK_TOKEN = "hook-token-0123456789";
  public static final String BOOTSTRAP_TOKEN = "bootstrap-token-0123456789";
  public static final String LAPTOP_TOKEN = "device-token-0123456789";

  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .build();

  private static final Pattern READY = Pattern.compile("ready on 127.0.0.1:(\\d+),");

  private final RunningProcess process;
  private final int port;

  private DemoGateway(RunningProcess process) {
    this.process = process;
    port = Integer.parseInt(process.awaitOutput(READY).group(1));
  }

  /** Starts under the agent, with the worked example as its config. */
  public static DemoGateway start() {
    return start(config -> {});
  }

  /** Starts under the agent, with an edited copy of the worked example. */
  public static DemoGateway start(Consumer<ObjectNode> edit) {
    return start(jvm().agentConfig(configFile(edit)));
  }

  /** Starts a {@link #jvm()}, and waits until it serves. */
  public static DemoGateway start(Jvm jvm) {
    return new DemoGateway(jvm.start());
  }

  /** The gateway's JVM, so far without the agent. */
  public static Jvm jvm() {
    return Jvm.jar(Project.demoGatewayJar()).args("--config", gatewayConfig(), "--port", "0");
  }

  /** A new file that holds {@link #config}. */
  public static Path configFile(Consumer<ObjectNode> edit) {
    return Scratch.file("weir.json", config(edit));
  }

  /** The text of the worked example after an edit, to start with or to write over a live file. */
  public static String config(Consumer<ObjectNode> edit) {
    try {
      ObjectNode config =
          (ObjectNode) JSON.readTree(Project.file("demo-gateway/weir.json").toFile());
      config.put("gatewayConfig", gatewayConfig());
      config.putObject("gateway").putArray("trustedProxies").add("127.0.0.1");
      edit.accept(config);
      return config.toPrettyString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String gatewayConfig() {
    return Project.file("demo-gateway/openclaw.json").toString();
  }

  public int port() {
    return port;
  }

  public RunningProcess process() {
    return process;
  }

  /** A client at this address behind the trusted proxy. The address is header text only. */
  public GatewayClient client(String address) {
    return localClient().header("X-Forwarded-For", address);
  }

  /** A client on the gateway's own machine, with no proxy between them. */
  public GatewayClient localClient() {
    return new GatewayClient(port, Map.of());
  }

  /** How often the server has come up: 1 until its first restart has ended. */
  public long boots() {
    return READY.matcher(process.stdout()).results().count();
  }

  @Override
  public void close() {
    process.close();
  }
}
