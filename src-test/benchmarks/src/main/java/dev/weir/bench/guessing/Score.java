package dev.weir.bench.guessing;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * How a set of rules did.
 *
 * @param checked the guesses of each attacker that reached the password check
 * @param opened the accounts at which such a guess was right
 * @param named those of them at which it was reported as a suspect login
 * @param served the users' right logins that reached the check
 * @param refused those that did not
 * @param suspected those that were reported as suspect
 */
record Score(
    String rules,
    Map<Attacker, Integer> checked,
    Set<String> opened,
    Set<String> named,
    int served,
    int refused,
    int suspected) {
  static Score of(String rules, Defence defence, List<Login> logins) {
    return of(rules, defence, logins, login -> true);
  }

  /** The defence sees all logins, and only some are counted. */
  static Score of(String rules, Defence defence, List<Login> logins, Predicate<Login> counts) {
    Map<Attacker, Integer> checked = new HashMap<>();
    Set<String> opened = new HashSet<>();
    Set<String> named = new HashSet<>();
    int suspected = 0;
    int served = 0;
    int refused = 0;
    for (Login login : logins) {
      long reports = defence.suspectLogins();
      boolean admitted = defence.admits(login);
      boolean reported = defence.suspectLogins() > reports;
      if (!counts.test(login)) {
        continue;
      }
      if (login.attacker() != null) {
        checked.merge(login.attacker(), admitted ? 1 : 0, Integer::sum);
        if (admitted && login.right()) {
          opened.add(login.account());
        }
        if (reported) {
          named.add(login.account());
        }
      } else if (login.right() && admitted) {
        served++;
        suspected += reported ? 1 : 0;
      } else if (login.right()) {
        refused++;
      }
    }
    return new Score(rules, checked, opened, named, served, refused, suspected);
  }

  int guesses() {
    return checked.values().stream().mapToInt(Integer::intValue).sum();
  }

  Score withRefused(int others) {
    return new Score(rules, checked, opened, named, served, others, suspected);
  }

  int takeovers() {
    return opened.size();
  }
}
