package dev.weir.agent.status;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.agent.weave.PresetState;
import dev.weir.agent.weave.WovenBinding;
import dev.weir.caller.AddressRange;
import dev.weir.config.JsonText;
import dev.weir.limit.lockout.Wait;
import dev.weir.policy.FullKey;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutFigures;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.RefusedKey;
import dev.weir.policy.SuspectLogin;
import dev.weir.policy.Watchlist.Block;
import dev.weir.policy.Watchlist.Trust;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The status for a program: one JSON object on one line, in ASCII. */
public final class StatusJson {
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  private StatusJson() {}

  /** Each list of callers, accounts or keys stops at {@code listed} rows. */
  public static String render(Status status, Limits limits, int listed) {
    return JsonText.of(status(status).putLists(limits, listed).fields);
  }

  private static StatusJson status(Status status) {
    StatusJson json = new StatusJson();
    json.put("pid", status.pid()).put("uptimeMs", NANOSECONDS.toMillis(status.uptimeNanos()));
    json.put("configFile", status.configFile());
    json.put("mode", status.mode()).put("modeOverride", status.modeOverride());
    json.put("reloads", status.reloads().applied()).put("failedReloads", status.reloads().failed());
    json.put("reloadProblem", status.reloads().problem()).put("metricsUrl", status.metricsUrl());
    json.put("expressionFaults", status.expressionFaults()).put("taskErrors", status.taskErrors());
    json.put("droppedLogLines", status.droppedLogLines());
    json.put("gaps", status.gaps()).put("warnings", status.warnings());
    if (status.cluster() != null) {
      json.put("cluster", cluster(status.cluster()));
    }
    json.put("presets", status.presets().stream().map(StatusJson::preset));
    json.put("bindings", status.bindings().stream().map(StatusJson::binding));
    return json.put("limits", status.limits().stream().map(it -> limit(it, status.figuresOf(it))));
  }

  private StatusJson putLists(Limits limits, int most) {
    Locks locks = Locks.of(limits);
    Watch watch = Watch.of(limits);
    List<SuspectLogin> suspects = limits.watchlist().suspectLogins();
    put("suspectLoginCount", suspects.size());
    put("suspectLogins", suspects.stream().limit(most).map(StatusJson::suspect));
    put("strangersFailuresPerMinute", watch.failuresPerMinute());
    put("failingNetworks", watch.networks().stream().limit(most).map(StatusJson::network));
    put("blocks", limits.watchlist().blocks().stream().limit(most).map(StatusJson::block));
    put("trusted", Watch.trustsOf(limits).stream().limit(most).map(StatusJson::trust));
    put("locked", locks.callers().size());
    put("locks", locks.callers().stream().limit(most).map(StatusJson::lock));
    put("accountsUnderAttack", locks.underAttack()).put("accountWaits", locks.accounts().size());
    put("accounts", locks.accounts().stream().limit(most).map(StatusJson::lock));
    put("full", locks.full().stream().limit(most).map(StatusJson::fullKey));
    return put("refusedMost", locks.refusedMost().stream().limit(most).map(StatusJson::refusedKey));
  }

  private static StatusJson network(Map.Entry<AddressRange, Integer> it) {
    return new StatusJson().put("range", it.getKey().toString()).put("failures", it.getValue());
  }

  private static StatusJson block(Block block) {
    Long millis = block.isDenied() ? null : NANOSECONDS.toMillis(block.remaining().getAsLong());
    return new StatusJson().put("range", block.range().toString()).put("remainingMs", millis);
  }

  private static StatusJson trust(Trust trust) {
    StatusJson json = new StatusJson().put("time", trust.time().toString());
    return json.put("account", trust.account()).put("range", trust.network().toString());
  }

  private static StatusJson cluster(ClusterStatus cluster) {
    StatusJson json = new StatusJson().put("name", cluster.name()).put("url", cluster.url());
    json.put("connected", cluster.connected()).put("problem", cluster.problem());
    json.put("queued", cluster.queued()).fields.putAll(cluster.events());
    return json;
  }

  private static StatusJson preset(PresetState preset) {
    StatusJson json = new StatusJson().put("name", preset.name());
    json.put("woven", preset.isWoven()).put("hasSeenLogin", !preset.kindsSeen().isEmpty());
    return json.put("seen", preset.kindsSeen()).put("routes", preset.routesSeen());
  }

  private static StatusJson binding(WovenBinding woven) {
    StatusJson json = new StatusJson().put("method", woven.config().method().toString());
    json.put("role", woven.role())
        .put("preset", woven.config().preset())
        .put("state", woven.state());
    return json.put("faults", woven.faultCount()).put("problem", Status.problemOf(woven));
  }

  private static StatusJson limit(LimitStatus limit, @Nullable LockoutFigures figures) {
    StatusJson json = new StatusJson().put("limit", limit.name()).put("scope", limit.scope());
    json.put("mode", limit.mode()).put("kind", limit.kind());
    json.put("admitted", limit.admitted()).put("refused", limit.refused());
    json.put("wouldRefuse", limit.wouldRefuse()).put("lockouts", limit.lockouts());
    json.put("entries", limit.entries()).put("maxEntries", limit.maxEntries());
    if (figures != null) {
      json.put("waited", figures.waited()).put("wouldWait", figures.wouldWait());
      json.put("refusedByRule", figures.refused()).put("wouldRefuseByRule", figures.wouldRefuse());
      json.put("familiarVerdicts", figures.familiarVerdicts());
      json.put("strangersVerdicts", figures.strangersVerdicts());
    }
    return json;
  }

  private static StatusJson lock(Locks.Entry entry) {
    Wait lock = entry.lock();
    LockoutLimit limit = entry.limit();
    StatusJson json = new StatusJson().put(lock.subjectField(), lock.callerName());
    json.put("account", lock.account()).put("rule", lock.counter().word());
    json.put("limit", limit.name()).put("scope", limit.scope()).put("mode", limit.mode());
    return json.put("remainingMs", NANOSECONDS.toMillis(lock.remainingNanos() - 1) + 1);
  }

  private static StatusJson suspect(SuspectLogin login) {
    StatusJson json = new StatusJson().put("time", login.time().toString());
    json.put("account", login.account()).put("caller", login.caller().toString());
    return json.put("limit", login.limit()).put("scope", login.scope());
  }

  private static StatusJson fullKey(FullKey key) {
    return new StatusJson().put("limit", key.limit()).put("key", key.name()).put("id", key.id());
  }

  private static StatusJson refusedKey(RefusedKey key) {
    StatusJson json = new StatusJson().put("limit", key.limit()).put("key", key.name());
    return json.put("id", key.id()).put("refusals", key.refusals());
  }

  private StatusJson put(String name, @Nullable Object value) {
    fields.put(name, plain(value));
    return this;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Stream<?> items) {
      return items.map(StatusJson::plain).toList();
    }
    return value instanceof StatusJson object ? object.fields : value;
  }
}
