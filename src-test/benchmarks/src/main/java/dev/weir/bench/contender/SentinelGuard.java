package dev.weir.bench.contender;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowRuleManager;
import java.util.List;

/** Sentinel's flow rules. A refusal does not tell its wait, so this answers the whole window. */
final class SentinelGuard implements Guard {
  /** A plain flow rule always counts per second. */
  private static final long FLOW_WINDOW_MS = 1000;

  private final Host host = new Host();
  private final Form.KeyReader addresses;
  private final long windowMs;

  SentinelGuard(Form form, Rules rules) {
    addresses = form.keyReader();
    windowMs = rules.window().toMillis();
    ParamFlowRuleManager.loadRules(
        List.of(
            new ParamFlowRule("call")
                .setParamIdx(0)
                .setCount(rules.maxCalls())
                .setDurationInSec(rules.window().toSeconds())));
    FlowRuleManager.loadRules(List.of(new FlowRule("shared").setCount(rules.maxCalls())));
  }

  @Override
  public long call(Request request) {
    CallKey key = CallKey.of(request, addresses);
    Entry entry;
    try {
      entry = SphU.entry("call", EntryType.OUT, 1, key);
    } catch (BlockException refused) {
      return windowMs;
    }
    try {
      return host.call(request);
    } finally {
      entry.exit(1, key);
    }
  }

  @Override
  public long shared(Request request) {
    try (Entry ignored = SphU.entry("shared")) {
      return host.shared(request);
    } catch (BlockException refused) {
      return FLOW_WINDOW_MS;
    }
  }
}
