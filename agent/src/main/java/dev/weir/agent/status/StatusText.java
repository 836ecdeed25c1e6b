package dev.weir.agent.status;

import static dev.weir.agent.status.Wording.counted;
import static dev.weir.agent.status.Wording.number;
import static dev.weir.agent.status.Wording.since;
import static dev.weir.agent.status.Wording.span;

import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.agent.weave.PresetState;
import dev.weir.agent.weave.WovenBinding;
import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.caller.CallerId;
import dev.weir.config.Mode;
import dev.weir.config.Printable;
import dev.weir.limit.lockout.Wait;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutFigures;
import dev.weir.policy.SuspectLogin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The status for a person. What needs attention comes last, where a terminal leaves it in view. */
public final class StatusText {
  private static final String BOLD = "1";
  private static final String RED = "31";
  private static final String YELLOW = "33";

  private final boolean color;
  private final int listed;
  private final List<String> lines = new ArrayList<>();

  /** Each list stops at {@code listed} rows. */
  public StatusText(boolean color, int listed) {
    this.color = color;
    this.listed = listed;
  }

  public String render(Status status, Limits limits) {
    Locks locks = Locks.of(limits);
    heading(status);
    bindings(status.bindings());
    table(
        "LIMIT|MODE|>ADMITTED|>REFUSED|>WOULD REFUSE|>LOCKOUTS|>TRACKED",
        status.limits().stream().map(StatusText::row).toList());
    status.lockouts().forEach(this::byRule);
    locks(locks);
    strangers(Watch.of(limits));
    list(
        "BLOCKED|TIME LEFT",
        limits.watchlist().blocks(),
        it -> List.of(it.range().toString(), Watch.timeLeft(it)));
    list(
        "TRUSTED|FROM|>AGO",
        Watch.trustsOf(limits),
        it -> List.of(it.account(), it.network().toString(), since(it.time())));
    suspects(limits.watchlist().suspectLogins());
    list(
        "REFUSED MOST|LIMIT|>REFUSALS|ID",
        first(locks.refusedMost()),
        key -> List.of(key.name(), key.limit(), number(key.refusals()), key.id()));
    list("FULL|LIMIT|ID", first(locks.full()), key -> List.of(key.name(), key.limit(), key.id()));
    problems(status, locks);
    return String.join("\n", lines);
  }

  private void heading(Status status) {
    String override =
        status.modeOverride() == null ? "" : " (set by " + status.modeOverride() + ")";
    String mode = Status.word(status.mode()) + override;
    add(
        BOLD,
        "Weir in JVM " + status.pid() + ": mode " + mode + ", up " + span(status.uptimeNanos()));
    long reloads = status.reloads().applied();
    String reloaded = reloads == 0 ? "" : " (" + counted(reloads, "reload") + ")";
    add("Config   " + status.configFile() + reloaded);
    for (PresetState preset : status.presets()) {
      add("Preset   " + preset.name() + ": " + preset.evidence());
    }
    if (status.metricsUrl() != null) {
      add("Metrics  " + status.metricsUrl());
    }
    ClusterStatus cluster = status.cluster();
    if (cluster != null) {
      String state = cluster.connected() ? "connected" : "not connected";
      add("Cluster  " + cluster.name() + " at " + cluster.url() + ", " + state);
      String events = String.join(", ", counts(cluster.events(), " ").toList());
      add("Events   " + number(cluster.queued()) + " queued, " + events);
    }
  }

  /** A preset has dozens of bindings, most of them for libraries that a given host lacks. */
  private void bindings(List<WovenBinding> bindings) {
    List<List<String>> rows = new ArrayList<>();
    Map<String, Integer> waitingByPreset = new LinkedHashMap<>();
    for (WovenBinding binding : bindings) {
      State state = binding.state();
      String preset = binding.config().preset();
      if (preset == null || (state != State.PENDING && state != State.UNUSED)) {
        rows.add(List.of(binding.role(), Status.word(state), shortName(binding)));
      } else if (state == State.PENDING) {
        waitingByPreset.merge("preset " + preset, 1, Integer::sum);
      }
    }
    waitingByPreset.forEach(
        (name, count) ->
            rows.add(
                List.of(name, "pending", counted(count, "method") + " of classes not loaded")));
    table("BINDING|STATE|METHOD", rows);
  }

  private static List<String> row(LimitStatus limit) {
    return List.of(
        Status.nameOf(limit.name(), limit.scope()),
        Status.word(limit.mode()),
        number(limit.admitted()),
        number(limit.refused()),
        number(limit.wouldRefuse()),
        limit.kind().equals("lockout") ? number(limit.lockouts()) : "-",
        number(limit.entries()));
  }

  private void byRule(String limit, LockoutFigures figures) {
    byRule(limit + " refused ", figures.refused());
    byRule(limit + " would refuse ", figures.wouldRefuse());
    waits(limit + " made ", figures.waited());
    waits(limit + " would make ", figures.wouldWait());
  }

  private void byRule(String start, Map<String, Long> counts) {
    List<String> rules = counts(counts, " by ").filter(each -> !each.startsWith("0 ")).toList();
    if (!rules.isEmpty()) {
      add(start + String.join(", ", rules) + ".");
    }
  }

  private static Stream<String> counts(Map<String, Long> counts, String joint) {
    return counts.entrySet().stream().map(each -> number(each.getValue()) + joint + each.getKey());
  }

  private void waits(String start, long count) {
    if (count > 0) {
      add(start + counted(count, "attempt") + " wait for a permit.");
    }
  }

  private void locks(Locks locks) {
    lines.add("");
    if (locks.total() == 0) {
      lines.add("No one is locked out.");
    } else if (locks.underAttack() > 0) {
      add(RED, "Under attack: " + counted(locks.underAttack(), "account") + ".");
    } else if (locks.sprayed() == 0) {
      lines.add("No account is under attack.");
    }
    if (locks.sprayed() > 0) {
      add(RED, "Being sprayed: " + counted(locks.sprayed(), "password") + ".");
    }
    list("ACCOUNT|LIMIT|>TIME LEFT|WHY", locks.accounts(), StatusText::row);
    list("LOCKED OUT|LIMIT|>TIME LEFT|WHY", locks.callers(), StatusText::row);
  }

  private static List<String> row(Locks.Entry entry) {
    Wait lock = entry.lock();
    Mode mode = entry.limit().mode();
    String caveat = mode == Mode.ENFORCE ? "" : "(" + Status.word(mode) + ": not refused) ";
    String left = span(lock.remainingNanos());
    return List.of(
        Wording.subject(lock), Status.nameOf(entry.limit()), left, caveat + Wording.reason(lock));
  }

  private void strangers(Watch watch) {
    if (watch.failures() > 0) {
      lines.add("");
      String recently = " in the last " + Watch.MINUTES + " minutes, ";
      String perMinute = String.format(Locale.ROOT, "%.1f a minute.", watch.failuresPerMinute());
      add("Strangers failed " + counted(watch.failures(), "time") + recently + perMinute);
    }
    var networks = first(watch.networks());
    list(
        "NETWORK|>FAILURES",
        networks,
        it -> List.of(it.getKey().toString(), number(it.getValue())));
    if (!networks.isEmpty()) {
      add("To refuse one: weir block NETWORK --for 1h");
    }
  }

  private void suspects(List<SuspectLogin> all) {
    if (!all.isEmpty()) {
      table("SUSPECT LOGIN|FROM|LIMIT|>AGO", first(all).stream().map(StatusText::row).toList());
      String total = number(all.size());
      add(RED, total + " in all. Reset each password, then run: weir forget --account NAME");
    }
  }

  private static List<String> row(SuspectLogin login) {
    String limit = Status.nameOf(login.limit(), login.scope());
    return List.of(login.account(), login.caller().toString(), limit, since(login.time()));
  }

  /** Leaves out a table that has nothing to show. */
  private <T> void list(String header, List<T> all, Function<T, List<String>> row) {
    if (!all.isEmpty()) {
      table(header, first(all).stream().map(row).toList());
    }
    if (all.size() > listed) {
      lines.add(number(all.size()) + " in all; --locks N lists more.");
    }
  }

  private <T> List<T> first(List<T> all) {
    return all.subList(0, Math.min(listed, all.size()));
  }

  private void problems(Status status, Locks locks) {
    int start = lines.size();
    String stale = status.reloads().problem();
    if (stale != null) {
      add(RED, "Error: reload refused, the last good config stays in force: " + stale);
    }
    for (WovenBinding binding : status.bindings()) {
      String problem = Status.problemOf(binding);
      if (problem != null) {
        long faults = binding.faultCount();
        String times = faults == 0 ? "" : " (" + counted(faults, "time") + ")";
        add(RED, "Error: " + binding.config().method() + ": " + problem + times);
      }
    }
    if (status.cluster() != null && status.cluster().problem() != null) {
      add(RED, "Error: nothing is shared with the cluster: " + status.cluster().problem());
    }
    if (status.taskErrors() > 0) {
      add(RED, "Error: " + counted(status.taskErrors(), "internal error") + "; see the log.");
    }
    status.gaps().forEach(this::warn);
    status.warnings().forEach(this::warn);
    if (locks.callers().stream().anyMatch(it -> CallerId.UNKNOWN.equals(it.lock().caller()))) {
      warn(
          "\"unknown\" is every client whose address cannot be read, and they are locked"
              + " out together. Check that each binding's \"address\" yields the socket's peer.");
    }
    for (LimitStatus limit : status.limits()) {
      if (Status.hasTable(limit) && limit.entries() >= limit.maxEntries()) {
        String name = Status.nameOf(limit.name(), limit.scope());
        warn("the table of " + name + " is full. Raise maxEntries if that lasts.");
      }
    }
    if (status.droppedLogLines() > 0) {
      String dropped = counted(status.droppedLogLines(), "log line");
      warn(dropped + " dropped, in a flood or by a log that cannot be written.");
    }
    if (lines.size() > start) {
      lines.add(start, "");
    }
  }

  private void warn(String text) {
    add(YELLOW, "Warning: " + text);
  }

  private void add(String text) {
    lines.add(Printable.of(text));
  }

  private void table(String header, List<List<String>> cells) {
    List<String> rows = Table.lines(header, cells);
    lines.add("");
    add(BOLD, rows.get(0));
    lines.addAll(rows.subList(1, rows.size()));
  }

  private void add(String style, String text) {
    String safe = Printable.of(text);
    lines.add(color ? "\033[" + style + "m" + safe + "\033[0m" : safe);
  }

  private static String shortName(WovenBinding binding) {
    String name = binding.config().method().toString().split("\\(", 2)[0];
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
