package dev.weir.expression;

import dev.weir.jdk.Jdk;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Turns members into handles, and opens a package only when there is no other way in. */
record Access(Consumer<Class<?>> opener) {
  /**
   * Like {@link #unreflect}, but by way of an open supertype if there is one.
   *
   * @param namesakes all declarations of the same name, among which may be an accessible one
   */
  MethodHandle invoker(Executable executable, List<Executable> namesakes) {
    if (!trySetAccessible(executable) && isPublicVirtual(executable)) {
      for (Executable other : namesakes) {
        if (isPublicVirtual(other)
            && overrides(executable, other, namesakes)
            && trySetAccessible(other)) {
          return unreflect(other);
        }
      }
    }
    return unreflect(executable);
  }

  /** Before Java 17, the JVM lets a try succeed in a closed package, and prints a warning. */
  private <M extends AccessibleObject & Member> boolean trySetAccessible(M member) {
    if (Jdk.VERSION < 17) {
      opener.accept(member.getDeclaringClass());
    }
    return member.trySetAccessible();
  }

  private static boolean isPublicVirtual(Executable executable) {
    return executable instanceof Method
        && (executable.getModifiers() & (Modifier.PUBLIC | Modifier.STATIC)) == Modifier.PUBLIC;
  }

  /** A generic method is overridden through a bridge, whose target is plain if it is alone. */
  private static boolean overrides(Executable method, Executable other, List<Executable> all) {
    boolean bridged = false;
    boolean alone = true;
    for (Executable sibling : all) {
      if (sibling.getDeclaringClass() == method.getDeclaringClass()
          && sibling.getParameterCount() == method.getParameterCount()) {
        bridged |= sibling.isSynthetic() && sameParameters(sibling, other);
        alone &= sibling.isSynthetic() || sibling.equals(method);
      }
    }
    return sameParameters(method, other) || (bridged && alone);
  }

  private static boolean sameParameters(Executable one, Executable other) {
    return Arrays.equals(one.getParameterTypes(), other.getParameterTypes());
  }

  /** Returns a handle that takes a receiver, which a static member or a constructor ignores. */
  <M extends AccessibleObject & Member> MethodHandle unreflect(M member) {
    if (!trySetAccessible(member)) {
      opener.accept(member.getDeclaringClass());
      member.trySetAccessible();
    }
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    try {
      MethodHandle handle;
      if (member instanceof Field field) {
        handle = lookup.unreflectGetter(field);
      } else if (member instanceof Method method) {
        handle = lookup.unreflect(method).asFixedArity();
      } else {
        handle = lookup.unreflectConstructor((Constructor<?>) member).asFixedArity();
      }
      return member instanceof Constructor || Modifier.isStatic(member.getModifiers())
          ? MethodHandles.dropArguments(handle, 0, Object.class)
          : handle;
    } catch (IllegalAccessException e) {
      throw new ExpressionException(
          member + " is in a package that is closed to Weir; use a public member instead");
    }
  }
}
