package dev.weir.expression;

import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains a lookup that found nothing, and guesses what was meant. */
record MissingMember(Members members, String name) {
  /** A slip of the fingers touches at most two neighbouring letters. */
  private static final int MAX_TYPO = 2;

  String asField() {
    return members.lacks("field " + name) + suggestion();
  }

  String asExecutable(int arity) {
    String what = name.equals(Members.CONSTRUCTOR) ? "constructor" : "method " + name;
    if (members.executables(name).isEmpty()) {
      return members.lacks(what) + suggestion();
    }
    return members.lacks(what + " with " + arity + (arity == 1 ? " argument" : " arguments"))
        + "; it takes "
        + signatures();
  }

  String signatures() {
    return members.executables(name).stream()
        .map(each -> Stream.of(each.getParameterTypes()).map(Class::getTypeName))
        .map(parameters -> parameters.collect(Collectors.joining(", ", "(", ")")))
        .distinct()
        .sorted()
        .collect(Collectors.joining(" or "));
  }

  /**
   * Returns whether a mistake is likelier than a subclass's member. This is stricter than a near
   * miss: a subtype's {@code getRequestURI} is near its supertype's {@code getRequestId}.
   */
  boolean looksMistyped() {
    return known().stream().anyMatch(known -> isGetter(known) || differsByTypo(known));
  }

  private boolean differsByTypo(String known) {
    int shorter = Math.min(name.length(), known.length());
    int start = 0;
    while (start < shorter && name.charAt(start) == known.charAt(start)) {
      start++;
    }
    int end = 0;
    while (start + end < shorter
        && name.charAt(name.length() - 1 - end) == known.charAt(known.length() - 1 - end)) {
      end++;
    }
    int differing = Math.max(name.length(), known.length()) - start - end;
    return differing <= MAX_TYPO && differing < start + end;
  }

  private String suggestion() {
    for (String method : members.methodNames()) {
      if (method.equals(name) || isGetter(method)) {
        return "; did you mean " + method + "()?";
      }
    }
    return members.fieldNames().contains(name)
        ? "; did you mean the field " + name + "?"
        : ExpressionException.didYouMean(name, known());
  }

  private boolean isGetter(String method) {
    return method.equalsIgnoreCase("get" + name) || method.equalsIgnoreCase("is" + name);
  }

  private Set<String> known() {
    Set<String> known = new TreeSet<>(members.fieldNames());
    known.addAll(members.methodNames());
    return known;
  }
}
