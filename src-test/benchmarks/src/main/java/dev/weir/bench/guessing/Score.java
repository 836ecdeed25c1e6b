package dev.weir.bench.guessing;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * How a set of rules did.
 *
 * @param checked the guesses of each attack that reached the password check
 * @param refused the right logins that did not
 */
record Score(String rules, Map<Attack, Integer> checked, int refused) {
  static Score of(String rules, Defence defence, List<Login> logins) {
    Map<Attack, Integer> checked = new EnumMap<>(Attack.class);
    int refused = 0;
    for (Login login : logins) {
      boolean admitted = defence.admits(login);
      if (login.attack() != null) {
        checked.merge(login.attack(), admitted ? 1 : 0, Integer::sum);
      } else if (login.right() && !admitted) {
        refused++;
      }
    }
    return new Score(rules, checked, refused);
  }

  int guesses() {
    return checked.values().stream().mapToInt(Integer::intValue).sum();
  }
}
