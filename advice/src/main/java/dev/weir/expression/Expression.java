package dev.weir.expression;

import java.lang.invoke.MethodHandle;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A parsed expression or list of statements. Immutable; it may be linked any number of times. */
public final class Expression {
  /** Starts a message of {@link #check} that is a doubt, not a fault. */
  public static final String NOTE = "note: ";

  /** Begins the note on a test for a class that the host lacks. */
  public static final String ALWAYS_FALSE = "instanceof is always false: ";

  private final Node root;
  private final Set<String> names;

  private Expression(Node root) {
    this.root = root;
    this.names = Collections.unmodifiableSet(freeNames(root));
  }

  /**
   * Parses one expression.
   *
   * @throws ExpressionException with the column, the cause and the fix
   */
  public static Expression parse(String source) {
    return new Expression(Statements.parseExpression(source));
  }

  /**
   * Parses statements that end in a {@code return} or a {@code throw}; the latter yields a {@link
   * Thrown}. An element may hold several statements, split by semicolons.
   *
   * @throws ExpressionException with the column, the cause and the fix
   */
  public static Expression parseStatements(List<String> statements) {
    return new Expression(Statements.parse(statements));
  }

  /** Returns the names that start a path and that no {@code let} defines, class names included. */
  public Set<String> names() {
    return names;
  }

  /** Returns whether this is just {@code true}. */
  public boolean isTrueLiteral() {
    return root instanceof Node.Literal literal && Boolean.TRUE.equals(literal.value());
  }

  /**
   * Returns a handle from the scope's parameters to {@code Object}.
   *
   * @throws ExpressionException for an unknown name, class or static member
   */
  public MethodHandle link(Scope scope) {
    return Linker.link(root, names, scope, Object.class);
  }

  /** Like {@link #link}, but yields {@code boolean}: null is false, and other types are faults. */
  public MethodHandle linkCondition(Scope scope) {
    return Linker.link(root, names, scope, boolean.class);
  }

  /** Returns a message for each unknown name or unfit type, without initialising any class. */
  public List<String> check(StaticScope scope) {
    return Checker.check(root, scope);
  }

  /** Returns whether it is certain to be true or false. */
  public boolean isTest(StaticScope scope) {
    return Checker.typeOf(root, scope) == Boolean.class;
  }

  /** The same expression where only true, false or null will do, for {@link #check}. */
  public Expression asCondition() {
    return new Expression(new Node.Operation(Operator.TRUTH, root));
  }

  private static Set<String> freeNames(Node node) {
    Set<String> names = new LinkedHashSet<>();
    if (node instanceof Node.Name name) {
      names.add(name.name());
    } else if (node instanceof Node.Let let) {
      names.addAll(freeNames(let.body()));
      names.remove(let.name());
      names.addAll(freeNames(let.value()));
    } else if (node instanceof Node.Any any) {
      names.addAll(freeNames(new Node.Let(any.name(), any.items(), any.test())));
    } else {
      for (Node operand : node.operands()) {
        names.addAll(freeNames(operand));
      }
    }
    return names;
  }
}
