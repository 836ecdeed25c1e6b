package dev.weir.bench.contender;

import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Weir's side of every job: the packaged agent and a config file. */
final class Weaving {
  private static final String CONFIG =
      """
      {
        mode: "%1$s",
        gateway: { trustedProxies: [%2$s] },
        limits: {
          auth: { maxEntries: %3$s },
          keyed: { kind: "budget", maxCalls: %4$s, windowMs: %5$s, maxEntries: %3$s,
                   per: [%8$s "address"] },
          shared: { kind: "budget", maxCalls: %4$s, windowMs: %5$s, per: [] },
          quota: { kind: "budget", maxCalls: %4$s, window: "month", maxEntries: %3$s, per: ["user"],
                   plans: { %10$s: 1, %11$s }, overrides: { %12$s } },
          exports: { kind: "concurrency", maxConcurrent: %7$s, per: ["address"] },
        },
        bindings: [
          { method: "%6$s#login", limit: "auth",
            address: "$0.peer()", header: "$0.header(name)",
            wrong: "result != 0", right: "result == 0", refuse: "return error.retryAfterMs" },
          { method: "%6$s#signIn", limit: "auth", scope: "password",
            address: "$0.peer()", header: "$0.header(name)",
            account: "$0.account()", credential: "$0.token()",
            wrong: "result != 0", right: "result == 0", refuse: "return error.retryAfterMs" },
          { method: "%6$s#export", limit: "exports",
            address: "$0.peer()", header: "$0.header(name)", refuse: "return 1000" },
          { method: "%6$s#call", limit: "keyed", %9$s
            address: "$0.peer()", header: "$0.header(name)", refuse: "return error.retryAfterMs" },
          { method: "%6$s#quota", limit: "quota", user: "$0.account()", plan: "$0.token()",
            refuse: "return error.retryAfterMs" },
          { method: "%6$s#shared", limit: "shared", refuse: "return error.retryAfterMs" },
          { method: "%6$s#dispatch", limit: "controlPlane",
            operation: "$0.operation()", device: "$0.device()",
            address: "$0.peer()", header: "$0.header(name)", refuse: "return error.retryAfterMs" },
        ],
      }
      """;

  private Weaving() {}

  static List<String> jvmOptions(String mode, Form form, Rules rules) {
    String proxies =
        form == Form.PROXIED ? "'" + Form.NEAR_PROXY + "', '" + Form.FAR_PROXY + "'" : "";
    String text =
        CONFIG.formatted(
            mode,
            proxies,
            rules.cap(),
            rules.maxCalls(),
            rules.window().toMillis(),
            Host.class.getName(),
            Rules.MAX_CONCURRENT,
            rules.perAddressOnly() ? "" : "'operation', 'device',",
            rules.perAddressOnly() ? "" : "operation: '$0.operation()', device: '$0.device()',",
            Rules.TRIAL_PLAN,
            numbers(rules.plans(), Callers::plan, rules),
            numbers(rules.plans() * Rules.OVERRIDES_PER_PLAN, Callers::name, rules));
    // A server finds its state file by its config's path, and no trial may inherit another's
    // places.
    String name = "weir" + UUID.randomUUID().toString().replace('-', 'x') + ".json";
    return List.of("-javaagent:" + Project.agentJar() + "=" + Scratch.file(name, text));
  }

  private static String numbers(int count, IntFunction<String> name, Rules rules) {
    return IntStream.range(0, count)
        .mapToObj(i -> name.apply(i) + ": " + rules.maxCalls())
        .collect(Collectors.joining(", "));
  }

  static void requireWoven(String output) {
    for (String method :
        List.of("#login", "#signIn", "#export", "#call", "#quota", "#shared", "#dispatch")) {
      if (output.lines().noneMatch(line -> line.contains(method) && line.contains(" woven "))) {
        throw new IllegalStateException("Weir did not weave " + method + ":\n" + output);
      }
    }
    if (output.contains("weir ERROR")) {
      throw new IllegalStateException("Weir reports a fault:\n" + output);
    }
  }
}
