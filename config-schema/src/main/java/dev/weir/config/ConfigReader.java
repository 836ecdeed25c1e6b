package dev.weir.config;

import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a {@code weir.json}, with the gateway's file and the presets that it names. */
public final class ConfigReader {
  static final List<String> KEYS =
      List.of(
          "$schema",
          "mode",
          "guard",
          "state",
          "deviceCookie",
          "refusalPage",
          "gatewayConfig",
          "gateway",
          "allow",
          "deny",
          "presets",
          "logins",
          "limits",
          "imports",
          "define",
          "bindings",
          "log",
          "metrics",
          "cluster");
  static final List<String> LOG_KEYS = List.of("format", "file");
  static final List<String> METRICS_KEYS = List.of("port", "host");
  static final int MAX_PORT = 65_535;

  private ConfigReader() {}

  /**
   * Reads and checks the file. Expressions and address ranges are left for their own parsers. The
   * paths in the result are absolute, with their symbolic links left in.
   *
   * @throws ConfigException at the first fault, with its file, line, key and fix
   */
  public static WeirConfig read(Path file) {
    return read(file, new ArrayList<>());
  }

  /** Also adds every other file that it reads, such as the gateway's, to {@code gatewayFiles}. */
  public static WeirConfig read(Path file, List<Path> gatewayFiles) {
    return read(file, gatewayFiles, System.getenv());
  }

  static WeirConfig read(Path file, List<Path> gatewayFiles, Map<String, String> environment) {
    Node written = TreeParser.parse(Source.weirFile(file));
    Node root = Variables.fillIn(written, environment, /* inCode= */ false);
    return read(root, file.toAbsolutePath(), gatewayFiles);
  }

  /** What holds for an agent that is given no file. */
  public static WeirConfig withoutFile() {
    byte[] text = "{ presets: 'auto' }".getBytes(StandardCharsets.UTF_8);
    return read(TreeParser.parse(new Source("the defaults", text, false)), null, new ArrayList<>());
  }

  private static WeirConfig read(Node root, @Nullable Path file, List<Path> gatewayFiles) {
    Section keys = GatewayBlock.around(root, KEYS);
    Mode mode = keys.mode();
    Node named = keys.get("gatewayConfig");
    Node gatewayRoot =
        named == null ? null : GatewayFile.read(path(named, file), named.at(), gatewayFiles);
    GatewayBlock gateway = GatewayBlock.read(keys.get("gateway"), gatewayRoot);
    Map<String, LimitConfig> limits = LimitsReader.read(keys, gateway.rateLimit());
    boolean auto = isAuto(keys.get("presets"));
    List<String> presets = auto ? Presets.names() : presets(keys);
    List<LoginConfig> logins = LoginsReader.read(keys, limits);
    WeirConfig config =
        new WeirConfig(
            file,
            mode,
            keys.bool("guard", true),
            keys.bool("state", true),
            keys.bool("deviceCookie", true),
            refusalPage(keys.get("refusalPage"), file, gatewayFiles),
            gateway.keys().texts("trustedProxies"),
            gateway.keys().has("trustedProxies"),
            gateway.keys().bool("allowRealIpFallback", false),
            keys.texts("allow"),
            keys.texts("deny"),
            limits,
            presets,
            auto,
            logins,
            AllBindings.read(keys, presets, logins, limits),
            log(keys.get("log"), file),
            metrics(keys.get("metrics")),
            ClusterReader.read(keys.get("cluster")));
    if (config.bindings().isEmpty() && !config.hasRoutes() && mode != Mode.OFF) {
      throw root.error(
          "there is no preset and no binding, so nothing would be limited. Add one, as in"
              + " presets: \"auto\", or set mode: \"off\".");
    }
    return config;
  }

  private static String refusalPage(@Nullable Node name, @Nullable Path file, List<Path> opened) {
    if (name == null) {
      return new String(Presets.bytesOf("refusal.html"), StandardCharsets.UTF_8);
    }
    opened.add(path(name, file));
    byte[] bytes = Source.gatewayFile(path(name, file), name.at()).bytes();
    String page = new String(bytes, StandardCharsets.UTF_8).replace("\ufeff", "");
    // Anyone can be refused without end, so the page has to be cheap to send.
    if (bytes.length > 64 << 10) {
      throw name.error("the page is larger than 64 KiB. Link to its images and styles.");
    } else if (page.contains("\ufffd") || page.contains("\0")) {
      throw name.error("the page is not text in UTF-8. Save it in that encoding.");
    } else if (page.isBlank()) {
      throw name.error("the page is empty. Write one, as in <p>Try again in {wait}.</p>");
    }
    return page;
  }

  private static boolean isAuto(@Nullable Node presets) {
    return presets != null && presets.isString() && presets.string().equalsIgnoreCase("auto");
  }

  private static List<String> presets(Section keys) {
    Set<String> presets = new LinkedHashSet<>();
    Node named = keys.get("presets");
    for (Node item : named != null && named.isString() ? List.of(named) : keys.items("presets")) {
      if (isAuto(item)) {
        throw item.error("\"auto\" stands for the whole list. Write presets: \"auto\".");
      }
      presets.add(item.choice("preset", Presets.names()));
    }
    return List.copyOf(presets);
  }

  private static LogConfig log(@Nullable Node block, @Nullable Path configFile) {
    Section keys = Section.of(block, LOG_KEYS);

    Node file = keys.get("file");
    Path path = file == null ? null : path(file, configFile);
    return new LogConfig(
        keys.choice("format", LogConfig.Format.TEXT),
        path,
        file == null ? "" : file.at().shown(String.valueOf(path)));
  }

  private static @Nullable MetricsConfig metrics(@Nullable Node block) {
    if (block == null) {
      return null;
    }
    Section keys = Section.of(block, METRICS_KEYS);
    Node host = keys.get("host");
    Node port = keys.require("port", "9464");
    String address = host == null ? "127.0.0.1" : host.string();
    int number = (int) port.number(0, MAX_PORT);
    String shown =
        (host == null ? address : host.at().shown(address)) + " port " + port.at().shown(number);
    return new MetricsConfig(address, number, shown);
  }

  private static Path path(Node node, @Nullable Path configFile) {
    String text = node.string();
    // The \t of C:\temp is a tab by now.
    if (text.chars().anyMatch(Character::isISOControl)) {
      throw node.error(SyntaxErrors.BAD_ESCAPE);
    }
    try {
      return text.startsWith("~/")
          ? Path.of(System.getProperty("user.home"), text.substring(2))
          : Objects.requireNonNull(configFile).resolveSibling(text);
    } catch (InvalidPathException e) {
      throw node.error(Words.quote(text) + " is not a valid path: " + e.getReason() + ".");
    }
  }
}
