package dev.weir.expression;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way to pass a given number of arguments to a method or constructor.
 *
 * @param parameters the type that each argument must fit
 */
record Overload(Executable executable, List<Class<?>> parameters, Phase phase) {
  /** The order in which overloads are tried. */
  enum Phase {
    /** Null fits no array here, or {@code String.valueOf(null)} would pick {@code char[]}. */
    PLAIN,
    VARARGS,
    NULL_ARRAYS
  }

  /** Returns the overloads in an order in which the first that fits is the most specific. */
  static List<Overload> ranked(List<Executable> declarations, int arity) {
    List<Overload> ranked = new ArrayList<>();
    for (Phase phase : Phase.values()) {
      List<Overload> overloads = new ArrayList<>();
      Set<List<Class<?>>> seen = new HashSet<>();
      for (Executable executable : declarations) {
        List<Class<?>> parameters = Arrays.asList(executable.getParameterTypes());
        if (appliesIn(phase, executable, arity) && seen.add(parameters)) {
          overloads.add(
              new Overload(
                  executable,
                  phase == Phase.VARARGS ? spread(parameters, arity) : parameters,
                  phase));
        }
      }
      overloads.sort(Comparator.comparing(Overload::sortKey));
      while (!overloads.isEmpty()) {
        ranked.add(overloads.remove(indexOfMostSpecific(overloads)));
      }
    }
    return ranked;
  }

  private static boolean appliesIn(Phase phase, Executable executable, int arity) {
    int count = executable.getParameterCount();
    return switch (phase) {
      case PLAIN -> count == arity;
      case VARARGS -> executable.isVarArgs() && count - 1 <= arity;
      case NULL_ARRAYS ->
          count == arity && Stream.of(executable.getParameterTypes()).anyMatch(Class::isArray);
    };
  }

  private static List<Class<?>> spread(List<Class<?>> declared, int arity) {
    int fixed = declared.size() - 1;
    List<Class<?>> parameters = new ArrayList<>(declared.subList(0, fixed));
    parameters.addAll(Collections.nCopies(arity - fixed, declared.get(fixed).getComponentType()));
    return parameters;
  }

  private static int indexOfMostSpecific(List<Overload> overloads) {
    int index = 0;
    while (overloads.stream().anyMatch(overloads.get(index)::isBeatenBy)) {
      index++;
    }
    return index;
  }

  private boolean isBeatenBy(Overload other) {
    return other.isAsSpecificAs(this) && !isAsSpecificAs(other);
  }

  private boolean isAsSpecificAs(Overload other) {
    for (int i = 0; i < parameters.size(); i++) {
      if (!Conversions.isAsSpecific(parameters.get(i), other.parameters.get(i))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Ties go by the parameters' names, because reflection's order differs from run to run. A
   * Runnable comes last, so that a callback which fits several overloads is told the outcome.
   */
  private String sortKey() {
    return Stream.of(executable.getParameterTypes())
        .map(parameter -> parameter == Runnable.class ? "~" : parameter.getName())
        .collect(Collectors.joining(","));
  }
}
