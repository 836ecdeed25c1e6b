package dev.weir.demo;

import java.util.Map;
import java.util.UUID;

/** The sessions of one editor that speaks the Agent Client Protocol. */
final class AcpTranslator {
  /** Far more conversations than one editor keeps open. */
  private static final int MAX_SESSIONS = 5_000;

  private final Map<String, String> workingDirectories = new RecentEntries<>(MAX_SESSIONS);

  synchronized String newSession(String cwd) {
    String sessionId = UUID.randomUUID().toString();
    workingDirectories.put(sessionId, cwd);
    return sessionId;
  }

  /** Resumes a session, or creates it under this id if it is unknown. */
  synchronized void loadSession(String sessionId, String cwd) {
    if (!hasSession(sessionId)) {
      workingDirectories.put(sessionId, cwd);
    }
  }

  synchronized boolean hasSession(String sessionId) {
    return workingDirectories.containsKey(sessionId);
  }
}
