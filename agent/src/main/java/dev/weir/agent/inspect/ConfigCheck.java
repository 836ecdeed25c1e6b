package dev.weir.agent.inspect;

import dev.weir.agent.weave.TypeRules;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.ExpressionKey;
import dev.weir.config.LimitConfig;
import dev.weir.config.MethodPattern;
import dev.weir.config.Text;
import dev.weir.config.Value;
import dev.weir.config.WeirConfig;
import dev.weir.jdk.Jdk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** All that can be said of a config without starting its application. */
public final class ConfigCheck {
  /** What a line means for the config. */
  public enum Level {
    OK,
    /** A doubt, or something that was not checked. */
    NOTE,
    /** It protects nothing here, and does no harm. */
    UNUSED,
    ERROR
  }

  /** One thing that was found. */
  public record Line(Level level, String text) {}

  private final List<Line> lines = new ArrayList<>();
  private final WeirConfig config;
  private final Application application;

  /** Without a class path, an absent class proves nothing. */
  private final boolean hasClassPath;

  private boolean guardsSomething;

  private ConfigCheck(WeirConfig config, Application application, boolean hasClassPath) {
    this.config = config;
    this.application = application;
    this.hasClassPath = hasClassPath;
  }

  public static List<Line> run(WeirConfig config, List<String> classPaths) throws IOException {
    try (ClassIndex index = new ClassIndex()) {
      classPaths.forEach(index::add);
      return new ConfigCheck(config, new Application(index), !classPaths.isEmpty())
          .check(index.skipped);
    }
  }

  private List<Line> check(List<String> unreadable) {
    unreadable.forEach(file -> add(Level.NOTE, "cannot read " + file));
    List<ParsedBinding> parsed =
        Syntax.parse(config, config.bindings(), fault -> add(Level.ERROR, "" + fault.getMessage()));
    Set<String> remembered = TypeRules.rememberedIn(config.bindings());
    List<Finding> findings =
        parsed.stream().map(binding -> Finding.of(binding, application, remembered)).toList();
    for (String preset : config.presets()) {
      Line fit =
          new PresetFit(preset, application)
              .judge(findings.stream().filter(f -> preset.equals(f.binding().preset())).toList());
      guardsSomething |= fit.level() == Level.OK;
      if (fit.level() != Level.UNUSED || (hasClassPath && !config.autoPresets())) {
        lines.add(fit);
      }
    }
    findings.stream().filter(f -> f.binding().preset() == null).forEach(this::checkBinding);
    if (config.hasRoutes() && hasClassPath) {
      checkServer("routes", findings);
    }
    if (!config.logins().isEmpty() && hasClassPath) {
      checkServer("logins", findings);
    }
    config.limits().values().forEach(this::checkIsBound);
    config.limits().values().forEach(this::checkPlanIsNotChosen);
    config.trustedProxies().forEach(this::checkIsNotEveryone);
    config.bindings().forEach(this::checkSeesPastProxies);
    boolean hasErrors = lines.stream().anyMatch(line -> line.level() == Level.ERROR);
    if (hasClassPath && !guardsSomething && !hasErrors && !parsed.isEmpty()) {
      add(
          Level.ERROR,
          "no binding finds its method, so nothing would be limited. If a server runs this"
              + " application, add the server's lib folder to --classpath.");
    }
    return lines;
  }

  private void checkServer(String key, List<Finding> findings) {
    String evidence =
        findings.stream()
            .filter(finding -> finding.binding().serves(key) && finding.absence() == null)
            .map(finding -> application.originOf(String.valueOf(finding.host())))
            .filter(Objects::nonNull)
            .findFirst()
            // Every application has the JDK's server, so having it proves nothing.
            .orElseGet(() -> application.userOf("com.sun.net.httpserver.HttpServer"));
    guardsSomething |= evidence != null;
    if (evidence != null) {
      add(Level.OK, key + " may apply: " + evidence + " has an HTTP server");
    } else {
      add(Level.UNUSED, key + ": there is no HTTP server that Weir knows. See docs/routes.md.");
    }
  }

  private void checkBinding(Finding finding) {
    MethodPattern method = finding.binding().method();
    guardsSomething |= finding.guards();
    if (finding.absence() != null) {
      checkAbsent(finding, method);
    } else if (finding.faults().isEmpty()) {
      add(Level.OK, method.toString());
    }
    finding.faults().forEach(fault -> add(Level.ERROR, fault));
    finding.doubts().forEach(doubt -> add(Level.NOTE, doubt));
  }

  private void checkAbsent(Finding finding, MethodPattern method) {
    boolean lacksClass = finding.host() == null;
    if (lacksClass && !hasClassPath && Jdk.classesBeside(method.className()).isEmpty()) {
      return;
    }
    if (finding.binding().optional()) {
      add(Level.UNUSED, method + ": " + finding.absence());
      return;
    }
    String hint = lacksClass ? Suggestions.hintForClass(application, method.className()) : "";
    String fix = hint.isEmpty() ? " If it is in another jar, add that to --classpath." : hint;
    // A class that is there but cannot be loaded points to a short class path, not a wrong name.
    guardsSomething |= !lacksClass;
    add(
        lacksClass ? Level.ERROR : Level.NOTE,
        method.source().at()
            + (lacksClass ? ": " : ": its expressions are not checked: ")
            + finding.absence()
            + "."
            + fix);
  }

  private void checkIsBound(LimitConfig limit) {
    String name = limit.name();
    if (!LimitConfig.BUILT_IN.contains(name)
        && limit.routes().isEmpty()
        && config.logins().stream().noneMatch(login -> name.equals(login.limit()))
        && config.bindings().stream().noneMatch(binding -> name.equals(binding.limit()))) {
      add(Level.UNUSED, "limit " + name + ": no binding names it, so it limits nothing");
    }
  }

  private void checkPlanIsNotChosen(LimitConfig limit) {
    Value plan = limit instanceof LimitConfig.Budget budget ? budget.quota().plan() : null;
    if (plan != null && !plan.isLate()) {
      add(
          Level.NOTE,
          "limit %s: a client can choose its plan, by %s. That is safe only beside a limit per address, or behind a proxy that sets it."
              .formatted(limit.name(), plan));
    }
  }

  private void checkIsNotEveryone(Text range) {
    if (range.value().endsWith("/0")) {
      add(
          Level.ERROR,
          range.at()
              + ": this trusts every client to say who it is, so a guesser can be someone else"
              + " each time. List only your proxies' addresses.");
    }
  }

  /** A note, since a protocol without headers may share the file with one that has them. */
  private void checkSeesPastProxies(BindingConfig binding) {
    if (!config.trustedProxies().isEmpty()
        && binding.preset() == null
        && binding.expressions().containsKey(ExpressionKey.ADDRESS)
        && !binding.expressions().containsKey(ExpressionKey.HEADER)) {
      add(
          Level.NOTE,
          binding.method().source().at()
              + ": it has no \"header\", so it cannot see past gateway.trustedProxies: a proxy's"
              + " clients count as one, or are all exempt if it is local. Add one, as in"
              + " header: \"$0.getHeaders(name)\".");
    }
  }

  private void add(Level level, String text) {
    lines.add(new Line(level, text));
  }
}
