package dev.weir.agent.status;

import static dev.weir.agent.status.Wording.counted;
import static dev.weir.agent.status.Wording.number;
import static dev.weir.agent.status.Wording.span;

import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.agent.weave.PresetState;
import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.caller.CallerId;
import dev.weir.config.Mode;
import dev.weir.config.Printable;
import dev.weir.policy.FullKey;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.LockoutFigures;
import dev.weir.policy.RefusedKey;
import dev.weir.policy.SuspectLogin;
import dev.weir.policy.Watchlist.Trust;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The status for a person. What needs attention comes last, where a terminal leaves it in view. */
public final class StatusText {
  private static final String BOLD = "1";
  private static final String RED = "31";
  private static final String YELLOW = "33";

  private final boolean color;
  private final List<String> lines = new ArrayList<>();

  public StatusText(boolean color) {
    this.color = color;
  }

  public String render(Status status) {
    heading(status);
    bindings(status.bindings());
    limits(status.limits());
    status.lockouts().forEach(this::byRule);
    locks(status.locks());
    Watch watch = status.locks().watch();
    strangers(watch);
    blocksAndTrusts(watch);
    suspects(watch.first(watch.suspects()), watch.suspects().size());
    refusedMost(status.locks().refusedMost());
    fullKeys(status.locks().full());
    problems(status);
    return String.join("\n", lines);
  }

  private void heading(Status status) {
    String override =
        status.modeOverride() == null ? "" : " (set by " + status.modeOverride() + ")";
    String mode = Status.word(status.mode()) + override;
    add(BOLD, "Weir in JVM " + status.pid() + ": mode " + mode + ", up " + span(status.uptimeMs()));
    long reloads = status.reloads().applied();
    String reloaded = reloads == 0 ? "" : " (" + counted(reloads, "reload") + ")";
    add("Config   " + status.configFile() + reloaded);
    for (PresetState preset : status.presets()) {
      add("Preset   " + preset.name() + ": " + preset.evidence());
    }
    if (status.metricsUrl() != null) {
      add("Metrics  " + status.metricsUrl());
    }
    if (status.cluster() != null) {
      cluster(status.cluster());
    }
  }

  private void cluster(ClusterStatus cluster) {
    String state = cluster.connected() ? "connected" : "not connected";
    add("Cluster  " + cluster.name() + " at " + cluster.url() + ", " + state);
    String events = String.join(", ", counts(cluster.events(), " ").toList());
    add("Events   " + number(cluster.queued()) + " queued, " + events);
  }

  /** A preset has dozens of bindings, most of them for libraries that a given host lacks. */
  private void bindings(List<BindingStatus> bindings) {
    Table table = new Table("BINDING|STATE|METHOD");
    Map<String, Integer> waitingByPreset = new LinkedHashMap<>();
    for (BindingStatus binding : bindings) {
      boolean idle = binding.state() == State.PENDING || binding.state() == State.UNUSED;
      if (binding.preset() == null || !idle) {
        table.add(binding.role(), Status.word(binding.state()), withoutPackage(binding.method()));
      } else if (binding.state() == State.PENDING) {
        waitingByPreset.merge(binding.preset(), 1, Integer::sum);
      }
    }
    waitingByPreset.forEach(
        (name, count) ->
            table.add(
                "preset " + name, "pending", counted(count, "method") + " of classes not loaded"));
    add(table);
  }

  private void limits(List<LimitStatus> limits) {
    Table table = new Table("LIMIT|MODE|>ADMITTED|>REFUSED|>WOULD REFUSE|>LOCKOUTS|>TRACKED");
    for (LimitStatus limit : limits) {
      table.add(
          Status.nameOf(limit.name(), limit.scope()),
          Status.word(limit.mode()),
          number(limit.admitted()),
          number(limit.refused()),
          number(limit.wouldRefuse()),
          limit.kind().equals("lockout") ? number(limit.lockouts()) : "-",
          number(limit.entries()));
    }
    add(table);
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
    if (locks.callers().total() + locks.accounts().total() == 0) {
      lines.add("No one is locked out.");
    } else if (locks.underAttack() > 0) {
      add(RED, "Under attack: " + counted(locks.underAttack(), "account") + ".");
    } else if (locks.sprayed() == 0) {
      lines.add("No account is under attack.");
    }
    if (locks.sprayed() > 0) {
      add(RED, "Being sprayed: " + counted(locks.sprayed(), "password") + ".");
    }
    locks("ACCOUNT", locks.accounts());
    locks("LOCKED OUT", locks.callers());
  }

  private void locks(String heading, Locks.Listing listing) {
    Table table = new Table(heading + "|LIMIT|>TIME LEFT|WHY");
    for (Locks.Entry entry : listing.first()) {
      String mode = "(" + Status.word(entry.mode()) + ": not refused) ";
      table.add(
          Wording.subject(entry.lock()),
          Status.nameOf(entry.limit(), entry.scope()),
          span(Locks.remainingMs(entry.lock())),
          (entry.mode() == Mode.ENFORCE ? "" : mode) + Wording.reason(entry.lock().counter()));
    }
    add(table, listing.total(), listing.first().size());
  }

  private void strangers(Watch watch) {
    if (watch.failures() > 0) {
      lines.add("");
      double rate = (double) watch.failures() / Watch.MINUTES;
      String recently = " in the last " + Watch.MINUTES + " minutes, ";
      String perMinute = String.format(Locale.ROOT, "%.1f a minute.", rate);
      add("Strangers failed " + counted(watch.failures(), "time") + recently + perMinute);
    }
    if (!watch.networks().isEmpty()) {
      Table table = new Table("NETWORK|>FAILURES");
      watch
          .networks()
          .forEach(each -> table.add(each.getKey().toString(), number(each.getValue())));
      add(table);
      add("To refuse one: weir block NETWORK --for 1h");
    }
  }

  private void blocksAndTrusts(Watch watch) {
    Table blocks = new Table("BLOCKED|TIME LEFT");
    watch
        .first(watch.blocks())
        .forEach(it -> blocks.add(it.range().toString(), Watch.timeLeft(it)));
    add(blocks, watch.blocks().size(), watch.listed());
    Table trusts = new Table("TRUSTED|FROM|>AGO");
    for (Trust trust : watch.first(watch.trusts())) {
      trusts.add(trust.account(), trust.network().toString(), Wording.since(trust.time()));
    }
    add(trusts, watch.trusts().size(), watch.listed());
  }

  /** Leaves out a table that has nothing to show. */
  private void add(Table table, int total, int listed) {
    if (total > 0) {
      add(table);
    }
    if (total > listed) {
      lines.add(number(total) + " in all; --locks N lists more.");
    }
  }

  private void suspects(List<SuspectLogin> latest, long total) {
    if (total > 0) {
      Table table = new Table("SUSPECT LOGIN|FROM|LIMIT|>AGO");
      for (SuspectLogin login : latest) {
        String limit = Status.nameOf(login.limit(), login.scope());
        table.add(login.account(), login.caller().toString(), limit, Wording.since(login.time()));
      }
      add(table);
      add(
          RED,
          number(total) + " in all. Reset each password, then run: weir forget --account NAME");
    }
  }

  private void refusedMost(List<RefusedKey> keys) {
    Table table = new Table("REFUSED MOST|LIMIT|>REFUSALS|ID");
    keys.forEach(key -> table.add(key.name(), key.limit(), number(key.refusals()), key.id()));
    if (!keys.isEmpty()) {
      add(table);
    }
  }

  private void fullKeys(List<FullKey> keys) {
    Table table = new Table("FULL|LIMIT|ID");
    keys.forEach(key -> table.add(key.name(), key.limit(), key.id()));
    if (!keys.isEmpty()) {
      add(table);
    }
  }

  private void problems(Status status) {
    int start = lines.size();
    String stale = status.reloads().problem();
    if (stale != null) {
      add(RED, "Error: reload refused, the last good config stays in force: " + stale);
    }
    for (BindingStatus binding : status.bindings()) {
      if (binding.problem() != null) {
        String faults = binding.faults() == 0 ? "" : " (" + counted(binding.faults(), "time") + ")";
        add(RED, "Error: " + binding.method() + ": " + binding.problem() + faults);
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
    if (status.locks().callers().first().stream()
        .anyMatch(entry -> CallerId.UNKNOWN.equals(entry.lock().caller()))) {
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

  private void add(Table table) {
    List<String> rows = table.lines();
    lines.add("");
    add(BOLD, rows.get(0));
    lines.addAll(rows.subList(1, rows.size()));
  }

  private void add(String style, String text) {
    String safe = Printable.of(text);
    lines.add(color ? "\033[" + style + "m" + safe + "\033[0m" : safe);
  }

  private static String withoutPackage(String method) {
    String name = method.substring(0, (method + "(").indexOf('('));
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
