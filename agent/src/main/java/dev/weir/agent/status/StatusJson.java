package dev.weir.agent.status;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.config.Mode;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.LockoutFigures;
import dev.weir.policy.RefusedKey;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The status for a program: one JSON object on one line, in ASCII. */
public final class StatusJson {
  private final JsonGenerator json;

  private StatusJson(JsonGenerator json) {
    this.json = json;
  }

  public static String render(Status status) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.setHighestNonEscapedChar('~');
      new StatusJson(json).write(status);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private void write(Status status) throws IOException {
    json.writeStartObject();
    json.writeNumberField("pid", status.pid());
    json.writeNumberField("uptimeMs", status.uptimeMs());
    json.writeStringField("configFile", status.configFile());
    json.writeStringField("mode", Status.word(status.mode()));
    json.writeStringField("modeOverride", status.modeOverride());
    json.writeNumberField("reloads", status.reloads().applied());
    json.writeNumberField("failedReloads", status.reloads().failed());
    json.writeStringField("reloadProblem", status.reloads().problem());
    json.writeStringField("metricsUrl", status.metricsUrl());
    json.writeNumberField("expressionFaults", status.expressionFaults());
    json.writeNumberField("taskErrors", status.taskErrors());
    json.writeNumberField("droppedLogLines", status.droppedLogLines());
    strings("gaps", status.gaps());
    strings("warnings", status.warnings());
    if (status.cluster() != null) {
      cluster(status.cluster());
    }
    objects("presets", status.presets(), this::preset);
    objects("bindings", status.bindings(), this::binding);
    objects("limits", status.limits(), limit -> limit(limit, status.figuresOf(limit)));
    json.writeNumberField("locked", status.locks().callers().total());
    objects("locks", status.locks().callers().first(), this::lock);
    json.writeNumberField("accountsUnderAttack", status.locks().underAttack());
    json.writeNumberField("accountWaits", status.locks().accounts().total());
    objects("accounts", status.locks().accounts().first(), this::lock);
    objects("refusedMost", status.locks().refusedMost(), this::refusedKey);
    json.writeEndObject();
  }

  private void cluster(ClusterStatus cluster) throws IOException {
    json.writeObjectFieldStart("cluster");
    json.writeStringField("name", cluster.name());
    json.writeStringField("url", cluster.url());
    json.writeBooleanField("connected", cluster.connected());
    json.writeStringField("problem", cluster.problem());
    json.writeNumberField("queued", cluster.queued());
    fields(cluster.events());
    json.writeEndObject();
  }

  private void preset(PresetStatus preset) throws IOException {
    json.writeStringField("name", preset.name());
    json.writeBooleanField("woven", preset.woven());
    json.writeBooleanField("hasSeenLogin", preset.hasSeenLogin());
  }

  private void binding(BindingStatus binding) throws IOException {
    json.writeStringField("method", binding.method());
    json.writeStringField("role", binding.role());
    json.writeStringField("preset", binding.preset());
    json.writeStringField("state", Status.word(binding.state()));
    json.writeNumberField("faults", binding.faults());
    json.writeStringField("problem", binding.problem());
  }

  private void limit(LimitStatus limit, @Nullable LockoutFigures figures) throws IOException {
    identify(limit.name(), limit.scope(), limit.mode());
    json.writeStringField("kind", limit.kind());
    json.writeNumberField("admitted", limit.admitted());
    json.writeNumberField("refused", limit.refused());
    json.writeNumberField("wouldRefuse", limit.wouldRefuse());
    json.writeNumberField("lockouts", limit.lockouts());
    json.writeNumberField("entries", limit.entries());
    json.writeNumberField("maxEntries", limit.maxEntries());
    if (figures != null) {
      json.writeNumberField("waited", figures.waited());
      json.writeNumberField("wouldWait", figures.wouldWait());
      counts("refusedByRule", figures.refused());
      counts("wouldRefuseByRule", figures.wouldRefuse());
    }
  }

  private void counts(String name, Map<String, Long> counts) throws IOException {
    json.writeObjectFieldStart(name);
    fields(counts);
    json.writeEndObject();
  }

  private void fields(Map<String, Long> counts) throws IOException {
    for (Map.Entry<String, Long> count : counts.entrySet()) {
      json.writeNumberField(count.getKey(), count.getValue());
    }
  }

  private void lock(Locks.Entry lock) throws IOException {
    json.writeStringField(
        lock.lock().counter().isAccount() ? "key" : "caller", lock.lock().callerName());
    json.writeStringField("account", lock.lock().account());
    json.writeStringField("rule", lock.lock().counter().word());
    identify(lock.limit(), lock.scope(), lock.mode());
    json.writeNumberField("remainingMs", Locks.remainingMs(lock.lock()));
  }

  private void refusedKey(RefusedKey key) throws IOException {
    json.writeStringField("limit", key.limit());
    json.writeStringField("key", key.name());
    json.writeStringField("id", key.id());
    json.writeNumberField("refusals", key.refusals());
  }

  private void identify(String limit, String scope, Mode mode) throws IOException {
    json.writeStringField("limit", limit);
    json.writeStringField("scope", scope);
    json.writeStringField("mode", Status.word(mode));
  }

  private void strings(String name, List<String> items) throws IOException {
    json.writeFieldName(name);
    json.writeArray(items.toArray(String[]::new), 0, items.size());
  }

  private <T> void objects(String name, List<T> items, Fields<T> fields) throws IOException {
    json.writeArrayFieldStart(name);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private interface Fields<T> {
    void write(T item) throws IOException;
  }
}
