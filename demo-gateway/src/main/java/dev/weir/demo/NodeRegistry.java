package dev.weir.demo;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The paired nodes with their approved commands, and the requests that await an operator. */
final class NodeRegistry {
  /** More requests than an operator would ever read. */
  private static final int MAX_PENDING = 100;

  private final Map<String, Set<String>> paired;
  private final Map<String, Set<String>> pending =
      Collections.synchronizedMap(new RecentEntries<>(MAX_PENDING));

  NodeRegistry(Map<String, Set<String>> paired) {
    this.paired = new ConcurrentHashMap<>(paired);
  }

  /** Whether the node may connect with these commands. If not, an operator is asked. */
  boolean admit(Client client, String nodeId, Set<String> commands) {
    Set<String> approved = paired.get(nodeId);
    if (approved == null) {
      requestPairing(client, nodeId, commands);
      return false;
    }
    if (!approved.containsAll(commands)) {
      requestReapproval(client, nodeId, commands);
      return false;
    }
    return true;
  }

  /** Grants a node's pending request; false if it has none. */
  boolean approve(String nodeId) {
    Set<String> commands = pending.remove(nodeId);
    if (commands != null) {
      paired.put(nodeId, commands);
    }
    return commands != null;
  }

  private void requestPairing(Client client, String nodeId, Set<String> commands) {
    pending.put(nodeId, commands);
    Audit.log(client, "node pairing", "pending");
  }

  private void requestReapproval(Client client, String nodeId, Set<String> commands) {
    pending.put(nodeId, commands);
    Audit.log(client, "node reapproval", "pending");
  }
}
