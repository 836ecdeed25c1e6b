package dev.weir.expression;

import static java.lang.invoke.MethodType.methodType;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows declared types through a syntax tree to find misspelt names, and tests that cannot work,
 * before anything runs.
 *
 * <p>Members are found on run-time types, so a declared type proves a member missing only if it is
 * final. Otherwise a likely typo makes it a fault, and anything else is a note.
 */
final class Checker {
  private static final Class<?> UNKNOWN = Object.class;

  private final Classes classes;
  private final Map<String, Class<?>> variables;
  private final boolean spansVersions;
  private final Set<String> messages = new LinkedHashSet<>();

  /** What {@code instanceof} has tested, and so is expected to be of a subtype. */
  private final Set<Node> tested = new HashSet<>();

  private int branchDepth;

  private Checker(StaticScope scope) {
    classes = new Classes(scope.host(), scope.imports());
    variables = new HashMap<>(scope.variables());
    spansVersions = scope.spansVersions();
  }

  static List<String> check(Node root, StaticScope scope) {
    Checker checker = new Checker(scope);
    checker.typeOf(root);
    return List.copyOf(checker.messages);
  }

  static Class<?> typeOf(Node root, StaticScope scope) {
    return new Checker(scope).typeOf(root);
  }

  private Class<?> typeOf(Node node) {
    try {
      Class<?> type = infer(node);
      return tested.contains(node) || type == void.class
          ? UNKNOWN
          : methodType(type).wrap().returnType();
    } catch (ExpressionException e) {
      report(e.getMessage(), e instanceof ExpressionException.Absent && branchDepth > 0);
    } catch (LinkageError | TypeNotPresentException e) {
      // A generic signature names a library that is not here, which the host may never need.
    }
    return UNKNOWN;
  }

  private Class<?> infer(Node node) {
    if (node instanceof Node.Literal literal) {
      return literal.value() == null ? UNKNOWN : literal.value().getClass();
    } else if (node instanceof Node.Name name) {
      return variable(name.name());
    } else if (node instanceof Node.Select select) {
      return select(select);
    } else if (node instanceof Node.Call call) {
      return call(call);
    } else if (node instanceof Node.Conditional conditional) {
      return conditional(conditional);
    } else if (node instanceof Node.Let let) {
      variables.put(let.name(), typeOf(let.value()));
      return typeOf(let.body());
    } else if (node instanceof Node.Any any) {
      typeOf(any.items());
      variables.put(any.name(), UNKNOWN);
      condition(typeOf(any.test()));
      return boolean.class;
    }
    List<Class<?>> operands = node.operands().stream().<Class<?>>map(this::typeOf).toList();
    if (node instanceof Node.New creation) {
      return construct(creation);
    } else if (node instanceof Node.InstanceOf test) {
      return instanceOf(test);
    }
    return operation(((Node.Operation) node).operator(), operands);
  }

  private Class<?> operation(Operator operator, List<Class<?>> operands) {
    if (operator == Operator.TRUTH || operator == Operator.NOT) {
      condition(operands.get(0));
    } else if (operator == Operator.EQUAL
        && Comparisons.neverEqual(operands.get(0), operands.get(1))) {
      report(
          "a " + operands.get(0).getTypeName() + " never equals a " + operands.get(1).getTypeName(),
          spansVersions);
    }
    return operator.result;
  }

  private void condition(Class<?> type) {
    if (!type.isAssignableFrom(Boolean.class)) {
      report(Operations.notACondition(type.getTypeName()), spansVersions);
    }
  }

  private Class<?> variable(String name) {
    Class<?> type = variables.get(name);
    if (type == null) {
      throw classes.unknownName(name, variables.keySet());
    } else if (type == void.class) {
      report(name + " is always null, since the method returns nothing", spansVersions);
    }
    return type;
  }

  private Class<?> select(Node.Select select) {
    String name = select.name();
    Class<?> owner = classes.ownerNamedBy(select.target(), variables.keySet());
    if (owner != null && name.equals("class")) {
      return Class.class;
    }
    Members members = membersOf(owner, select.target());
    Field field = members.field(name);
    if (field != null) {
      return field.getGenericType() instanceof TypeVariable ? UNKNOWN : field.getType();
    } else if (members.isArrayLength(name)) {
      return int.class;
    } else if (!members.isMap() && !members.hasAccessor(name)) {
      missing(members, owner != null, name, new MissingMember(members, name).asField());
    }
    return UNKNOWN;
  }

  private Class<?> call(Node.Call call) {
    call.arguments().forEach(this::typeOf);
    Class<?> owner = classes.ownerNamedBy(call.target(), variables.keySet());
    Members members = membersOf(owner, call.target());
    Set<Class<?>> results = new HashSet<>();
    for (Overload overload : overloads(members, owner != null, call.name(), call.arguments())) {
      Method method = (Method) overload.executable();
      boolean vague = method.isBridge() || method.getGenericReturnType() instanceof TypeVariable;
      results.add(vague ? UNKNOWN : method.getReturnType());
    }
    return results.size() == 1 ? results.iterator().next() : UNKNOWN;
  }

  private Class<?> construct(Node.New creation) {
    Class<?> type = classes.require(creation.type());
    overloads(new Members(type), true, Members.CONSTRUCTOR, creation.operands());
    return type;
  }

  private Members membersOf(@Nullable Class<?> owner, Node target) {
    return owner != null ? Members.staticsOf(owner) : new Members(typeOf(target));
  }

  private List<Overload> overloads(
      Members members, boolean isStatic, String name, List<Node> arguments) {
    List<Overload> overloads = Overload.ranked(members.executables(name), arguments.size());
    if (overloads.isEmpty()) {
      missing(
          members, isStatic, name, new MissingMember(members, name).asExecutable(arguments.size()));
    }
    return overloads;
  }

  private void missing(Members members, boolean isStatic, String name, String message) {
    Class<?> type = members.type();
    if (members.isIncomplete() || (type == UNKNOWN && !isStatic)) {
      return;
    }
    if (isStatic) {
      throw new ExpressionException.Absent(message);
    }
    boolean isFinal = Modifier.isFinal(type.getModifiers()) || type.isEnum();
    boolean isFault = isFinal || new MissingMember(members, name).looksMistyped();
    report(isFault ? message : message + " (it may be on a subclass)", !isFault);
  }

  private Class<?> instanceOf(Node.InstanceOf test) {
    tested.add(test.value());
    try {
      classes.require(test.type());
    } catch (ExpressionException e) {
      boolean mayBeAbsent = spansVersions || classes.isQualified(test.type());
      report((mayBeAbsent ? Expression.ALWAYS_FALSE : "") + e.getMessage(), mayBeAbsent);
    }
    return boolean.class;
  }

  private Class<?> conditional(Node.Conditional conditional) {
    condition(typeOf(conditional.test()));
    branchDepth++;
    Class<?> then = typeOf(conditional.then());
    Class<?> otherwise = typeOf(conditional.otherwise());
    branchDepth--;
    return then == otherwise ? then : UNKNOWN;
  }

  private void report(@Nullable String message, boolean isNote) {
    messages.add((isNote ? Expression.NOTE : "") + message);
  }
}
