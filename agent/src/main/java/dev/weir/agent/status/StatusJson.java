package dev.weir.agent.status;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.agent.weave.PresetState;
import dev.weir.limit.lockout.Wait;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.LockoutFigures;
import dev.weir.policy.RefusedKey;
import dev.weir.policy.SuspectLogin;
import dev.weir.policy.Watchlist.Block;
import dev.weir.policy.Watchlist.Trust;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The status for a program: one JSON object on one line, in ASCII. */
public final class StatusJson {
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  private StatusJson() {}

  public static String render(Status status) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      write(json.setHighestNonEscapedChar('~'), status(status));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static StatusJson status(Status status) {
    Locks locks = status.locks();
    StatusJson json = new StatusJson();
    json.put("pid", status.pid()).put("uptimeMs", status.uptimeMs());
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
    json.put("presets", status.presets(), StatusJson::preset);
    json.put("bindings", status.bindings(), StatusJson::binding);
    json.put("limits", status.limits(), limit -> limit(limit, status.figuresOf(limit)));
    watch(json, locks.watch());
    json.put("locked", locks.callers().total());
    json.put("locks", locks.callers().first(), StatusJson::lock);
    json.put("accountsUnderAttack", locks.underAttack());
    json.put("accountWaits", locks.accounts().total());
    json.put("accounts", locks.accounts().first(), StatusJson::lock);
    json.put(
        "full",
        locks.full(),
        key ->
            new StatusJson().put("limit", key.limit()).put("key", key.name()).put("id", key.id()));
    return json.put("refusedMost", locks.refusedMost(), StatusJson::refusedKey);
  }

  private static void watch(StatusJson json, Watch watch) {
    json.put("suspectLoginCount", watch.suspects().size());
    json.put("suspectLogins", watch.first(watch.suspects()), StatusJson::suspect);
    json.put("strangersFailuresPerMinute", (double) watch.failures() / Watch.MINUTES);
    json.put(
        "failingNetworks",
        watch.networks(),
        it -> new StatusJson().put("range", it.getKey().toString()).put("failures", it.getValue()));
    json.put("blocks", watch.first(watch.blocks()), StatusJson::block);
    json.put("trusted", watch.first(watch.trusts()), StatusJson::trust);
  }

  private static StatusJson block(Block block) {
    Long millis =
        block.isDenied() ? null : TimeUnit.NANOSECONDS.toMillis(block.remaining().getAsLong());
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

  private static StatusJson binding(BindingStatus binding) {
    StatusJson json = new StatusJson().put("method", binding.method()).put("role", binding.role());
    json.put("preset", binding.preset()).put("state", binding.state());
    return json.put("faults", binding.faults()).put("problem", binding.problem());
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
    StatusJson json = new StatusJson();
    json.put(lock.subjectField(), lock.callerName());
    json.put("account", lock.account()).put("rule", lock.counter().word());
    json.put("limit", entry.limit()).put("scope", entry.scope()).put("mode", entry.mode());
    return json.put("remainingMs", Locks.remainingMs(lock));
  }

  private static StatusJson suspect(SuspectLogin login) {
    StatusJson json = new StatusJson().put("time", login.time().toString());
    json.put("account", login.account()).put("caller", login.caller().toString());
    return json.put("limit", login.limit()).put("scope", login.scope());
  }

  private static StatusJson refusedKey(RefusedKey key) {
    StatusJson json = new StatusJson().put("limit", key.limit()).put("key", key.name());
    return json.put("id", key.id()).put("refusals", key.refusals());
  }

  private StatusJson put(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  private <T> StatusJson put(String name, List<T> items, Function<T, StatusJson> form) {
    return put(name, items.stream().map(form).toList());
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if ((value instanceof StatusJson object ? object.fields : value) instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        json.writeFieldName((String) field.getKey());
        write(json, field.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value instanceof Enum<?> constant ? Status.word(constant) : value);
    }
  }
}
