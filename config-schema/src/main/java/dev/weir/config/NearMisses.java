package dev.weir.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Finds what a misspelt name was meant to be. */
public final class NearMisses {
  /** More suggestions than this are noise. */
  private static final int MAX_SUGGESTIONS = 3;

  /** A shorter name is the start of too many others. */
  private static final int MIN_PREFIX = 4;

  private NearMisses() {}

  /** A sentence with a leading space that offers the nearest candidate, or "" if none is near. */
  public static String hint(String word, Collection<String> candidates) {
    List<String> closest = closest(word, candidates);
    return closest.isEmpty() ? "" : " Did you mean \"" + closest.get(0) + "\"?";
  }

  /** Up to three candidates that are near the word, the nearest first. Letter case is ignored. */
  public static List<String> closest(String word, Collection<String> candidates) {
    record Match(String candidate, int edits) {}
    String typed = word.toLowerCase(Locale.ROOT);
    int tolerance = Math.max(1, typed.length() / 3);
    List<Match> matches = new ArrayList<>();
    for (String candidate : candidates) {
      String known = candidate.toLowerCase(Locale.ROOT);
      int lengthGap = Math.abs(typed.length() - known.length());
      if (startsWith(typed, known) || startsWith(known, typed)) {
        matches.add(new Match(candidate, lengthGap));
      } else if (lengthGap <= tolerance) {
        int edits = edits(typed, known);
        if (edits <= tolerance) {
          matches.add(new Match(candidate, edits));
        }
      }
    }
    return matches.stream()
        .sorted((a, b) -> Integer.compare(a.edits(), b.edits()))
        .map(Match::candidate)
        .distinct()
        .limit(MAX_SUGGESTIONS)
        .toList();
  }

  private static boolean startsWith(String whole, String prefix) {
    return prefix.length() >= MIN_PREFIX && whole.startsWith(prefix);
  }

  /** Insertions, deletions, replacements and swaps of neighbours that turn one into the other. */
  private static int edits(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
