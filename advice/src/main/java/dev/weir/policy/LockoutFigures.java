package dev.weir.policy;

import java.util.Map;

/**
 * What only a lockout counts, from the start of the process.
 *
 * @param refused by the word of each rule, or "busy" where no permit came free
 * @param waited the attempts that found no permit free, and stood in line
 * @param wouldWait the same in shadow mode, where they did not
 * @param familiarAccounts those that have a familiar place now
 * @param waitingAccounts those that make strangers wait now
 * @param familiarVerdicts how many logins at familiar places were right, wrong and neutral
 * @param strangersVerdicts the same for all other logins
 */
public record LockoutFigures(
    Map<String, Long> refused,
    Map<String, Long> wouldRefuse,
    long waited,
    long wouldWait,
    int familiarAccounts,
    int waitingAccounts,
    Map<String, Long> familiarVerdicts,
    Map<String, Long> strangersVerdicts,
    long suspectLogins) {}
