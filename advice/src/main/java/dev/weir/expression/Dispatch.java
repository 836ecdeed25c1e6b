package dev.weir.expression;

import static java.lang.invoke.MethodType.genericMethodType;
import static java.lang.invoke.MethodType.methodType;

import dev.weir.expression.Overload.Phase;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Links a field or a call for one class of receiver, to a handle from the receiver and the
 * arguments, all as {@code Object}, to the sink's result.
 *
 * <p>A call is a chain of tests against each overload's declared parameters, most specific first.
 * It never records an argument's class, so it refers only to classes that the receiver's class
 * refers to, and that class can keep it without keeping any other loader alive.
 */
record Dispatch(Access access, String name, boolean isField, int arity, Sink sink) {
  MethodType type() {
    return genericMethodType(1 + arity).changeReturnType(sink.result());
  }

  /** Throws an {@link ExpressionException} if there is no such member. */
  MethodHandle link(Members members) {
    return isField ? linkField(members) : linkCall(members);
  }

  MethodHandle linkForNull() {
    return adapt(MethodHandles.empty(type().generic()));
  }

  private MethodHandle linkField(Members members) {
    Field field = members.field(name);
    if (field != null) {
      return adapt(access.unreflect(field));
    } else if (members.isArrayLength(name)) {
      return adapt(
          Combinators.findStatic(Array.class, "getLength", methodType(int.class, Object.class)));
    } else if (members.isMap()) {
      return adapt(MethodHandles.insertArguments(Operator.INDEX.handle(), 1, name));
    } else if (members.hasAccessor(name)) {
      return linkCall(members);
    }
    throw new ExpressionException.Absent(new MissingMember(members, name).asField());
  }

  private MethodHandle linkCall(Members members) {
    List<Executable> declarations = members.executables(name);
    List<Overload> overloads = Overload.ranked(declarations, arity);
    if (overloads.isEmpty()) {
      throw new ExpressionException.Absent(new MissingMember(members, name).asExecutable(arity));
    } else if (arity == 0) {
      return invoker(overloads.get(0), declarations);
    }
    MethodHandle chain = LazySite.of(type(), () -> mismatch(members));
    for (int i = overloads.size() - 1; i >= 0; i--) {
      Overload overload = overloads.get(i);
      // Lazy, so that an overload that never runs opens no package and costs no time.
      chain = guard(overload, LazySite.of(type(), () -> invoker(overload, declarations)), chain);
    }
    return chain;
  }

  private MethodHandle invoker(Overload overload, List<Executable> declarations) {
    MethodHandle handle = access.invoker(overload.executable(), declarations);
    if (overload.phase() == Phase.VARARGS) {
      int spread = 1 + arity - overload.executable().getParameterCount();
      handle = handle.asCollector(handle.type().lastParameterType(), spread);
    }
    return adapt(handle);
  }

  private MethodHandle adapt(MethodHandle member) {
    // One conversion, not two, when a box is all that is needed: each new shape slows start-up.
    return (sink.comparison() == null ? member : sink.drain(member)).asType(type());
  }

  private MethodHandle guard(Overload overload, MethodHandle invoker, MethodHandle otherwise) {
    MethodHandle guarded = invoker;
    for (int i = 0; i < overload.parameters().size(); i++) {
      Class<?> parameter = overload.parameters().get(i);
      if (parameter != Object.class) {
        MethodHandle fits =
            parameter.isArray() && overload.phase() == Phase.PLAIN
                ? Combinators.isInstance(parameter)
                : Combinators.classTest(Conversions.class, "fits", parameter);
        MethodHandle test =
            MethodHandles.dropArguments(fits, 0, type().parameterList().subList(0, i + 1));
        guarded = MethodHandles.guardWithTest(test, guarded, otherwise);
      }
    }
    return guarded;
  }

  private MethodHandle mismatch(Members members) {
    String callee =
        name.equals(Members.CONSTRUCTOR)
            ? "new " + members.type().getTypeName()
            : members.type().getTypeName() + "." + name;
    return Combinators.findStatic(Dispatch.class, "throwMismatch", genericMethodType(2, true))
        .bindTo(callee + " takes " + new MissingMember(members, name).signatures())
        .asCollector(Object[].class, arity)
        .asType(type());
  }

  static Object throwMismatch(Object takes, Object receiver, @Nullable Object[] arguments) {
    List<String> types = Stream.of(arguments).map(Operations::typeOf).toList();
    throw new ExpressionException(takes + ", not (" + String.join(", ", types) + ")");
  }
}
