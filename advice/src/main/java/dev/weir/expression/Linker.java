package dev.weir.expression;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a syntax tree into one method handle.
 *
 * <p>Every node becomes a handle that takes the frame: the {@code let} values, newest first, then
 * the parameters that the expression uses. The JVM spins a class for each new shape of handle, so
 * leaving out unused parameters lets bindings on unlike methods share their shapes.
 */
final class Linker {
  private final Scope scope;
  private final Classes classes;
  private final Access access;

  /** The names in the frame, followed by the ambient ones. */
  private final List<String> variables = new ArrayList<>();

  private final List<Class<?>> frame = new ArrayList<>();

  private Linker(Scope scope) {
    this.scope = scope;
    this.classes = new Classes(scope.host(), scope.imports());
    this.access = new Access(scope.opener());
  }

  static MethodHandle link(Node root, Set<String> used, Scope scope, Class<?> result) {
    Linker linker = new Linker(scope);
    List<Class<?>> types = new ArrayList<>();
    List<String> unused = new ArrayList<>();
    int[] positions = new int[scope.parameters().size()];
    for (Variable parameter : scope.parameters()) {
      if (used.contains(parameter.name())) {
        positions[linker.frame.size()] = types.size();
        linker.frame.add(parameter.type());
        linker.variables.add(parameter.name());
      } else {
        unused.add(parameter.name());
      }
      types.add(parameter.type());
    }
    linker.variables.addAll(scope.ambient().keySet());
    linker.variables.addAll(unused);
    return MethodHandles.permuteArguments(
        Combinators.returning(result, linker.link(root)),
        methodType(result, types),
        Arrays.copyOf(positions, linker.frame.size()));
  }

  private MethodHandle link(Node node) {
    if (node instanceof Node.Literal literal) {
      return constant(literal.value());
    } else if (node instanceof Node.Name name) {
      return variable(name.name());
    } else if (node instanceof Node.Select select) {
      return select(select, Sink.BOX);
    } else if (node instanceof Node.Call call) {
      return call(call, Sink.BOX);
    } else if (node instanceof Node.New creation) {
      return construct(creation);
    } else if (node instanceof Node.Operation operation) {
      return operation(operation);
    } else if (node instanceof Node.InstanceOf test) {
      boolean mayBeAbsent = scope.spansVersions() || classes.isQualified(test.type());
      Class<?> type = mayBeAbsent ? classes.find(test.type()) : classes.require(test.type());
      // Nothing is an instance of Void, nor of a class that the host lacks.
      return apply(Combinators.isInstance(type == null ? Void.class : type), node.operands());
    } else if (node instanceof Node.Conditional conditional) {
      return conditional(conditional);
    } else if (node instanceof Node.Any any) {
      return Combinators.any(
          Combinators.returning(Object.class, link(any.items())),
          Combinators.returning(boolean.class, linkWith(any.name(), any.test())));
    }
    return let((Node.Let) node);
  }

  private MethodHandle operation(Node.Operation operation) {
    List<Node> operands = operation.operands();
    Sink sink = Sink.completing(operation);
    if (sink == null) {
      return apply(operation.operator().handle(), operands);
    } else if (operands.get(0) instanceof Node.Select select) {
      return select(select, sink);
    } else if (operands.get(0) instanceof Node.Call call) {
      return call(call, sink);
    }
    return sink.drain(link(operands.get(0)));
  }

  private MethodHandle constant(@Nullable Object value) {
    Class<?> type = value instanceof Boolean ? boolean.class : Object.class;
    return MethodHandles.dropArguments(MethodHandles.constant(type, value), 0, frame);
  }

  private MethodHandle variable(String name) {
    int index = variables.indexOf(name);
    if (index < 0) {
      throw classes.unknownName(name, variables);
    } else if (index < frame.size()) {
      Class<?> type = frame.get(index);
      return MethodHandles.permuteArguments(
          MethodHandles.identity(type), methodType(type, frame), index);
    }
    MethodHandle read =
        Combinators.findStatic(Operations.class, "read", methodType(Object.class, Supplier.class));
    return apply(read.bindTo(scope.ambient().get(name)), List.of());
  }

  private MethodHandle select(Node.Select select, Sink sink) {
    Class<?> owner = classes.ownerNamedBy(select.target(), variables);
    if (owner != null && select.name().equals("class")) {
      return sink.drain(constant(owner));
    }
    Dispatch dispatch = new Dispatch(access, select.name(), /* isField= */ true, 0, sink);
    return member(dispatch, owner, select.operands());
  }

  private MethodHandle call(Node.Call call, Sink sink) {
    Dispatch dispatch = calling(call.name(), call.arguments(), sink);
    return member(dispatch, classes.ownerNamedBy(call.target(), variables), call.operands());
  }

  private MethodHandle member(Dispatch dispatch, @Nullable Class<?> owner, List<Node> operands) {
    if (owner == null) {
      return apply(new MemberSite(scope.host(), dispatch).dynamicInvoker(), operands);
    }
    MethodHandle member = dispatch.link(Members.staticsOf(owner));
    return apply(member.bindTo(null), operands.subList(1, operands.size()));
  }

  private MethodHandle construct(Node.New creation) {
    Dispatch dispatch = calling(Members.CONSTRUCTOR, creation.operands(), Sink.BOX);
    MethodHandle constructor = dispatch.link(new Members(classes.require(creation.type())));
    return apply(constructor.bindTo(null), creation.operands());
  }

  private Dispatch calling(String name, List<Node> arguments, Sink sink) {
    return new Dispatch(access, name, /* isField= */ false, arguments.size(), sink);
  }

  private MethodHandle conditional(Node.Conditional conditional) {
    MethodHandle test = Combinators.returning(boolean.class, link(conditional.test()));
    MethodHandle then = branch(conditional.then());
    MethodHandle otherwise = branch(conditional.otherwise());
    Class<?> type = then.type().equals(otherwise.type()) ? then.type().returnType() : Object.class;
    return MethodHandles.guardWithTest(
        test, Combinators.returning(type, then), Combinators.returning(type, otherwise));
  }

  /** A branch may be meant for another version of a library, so it fails only if it runs. */
  private MethodHandle branch(Node node) {
    try {
      return link(node);
    } catch (ExpressionException.Absent e) {
      return Combinators.failing(frame, e);
    }
  }

  private MethodHandle let(Node.Let let) {
    MethodHandle value = Combinators.returning(Object.class, link(let.value()));
    return MethodHandles.foldArguments(linkWith(let.name(), let.body()), value);
  }

  /** Links a node whose frame begins with one more variable. */
  private MethodHandle linkWith(String variable, Node node) {
    variables.add(0, variable);
    frame.add(0, Object.class);
    try {
      return link(node);
    } finally {
      variables.remove(0);
      frame.remove(0);
    }
  }

  private MethodHandle apply(MethodHandle operation, List<Node> operands) {
    return Combinators.apply(operation, operands.stream().map(this::link).toList(), frame);
  }
}
