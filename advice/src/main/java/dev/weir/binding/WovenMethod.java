package dev.weir.binding;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * One layer of one woven method.
 *
 * @param lookup the host class's own
 * @param layer counts from the outermost, which is zero
 */
public record WovenMethod(
    MethodHandles.Lookup lookup, String name, String descriptor, boolean isStatic, int layer) {
  Class<?> host() {
    return lookup.lookupClass();
  }

  boolean isSameMethod(WovenMethod other) {
    return host() == other.host() && name.equals(other.name) && descriptor.equals(other.descriptor);
  }

  Class<?> returnType() {
    return typeOf("()" + descriptor.substring(descriptor.indexOf(')') + 1)).returnType();
  }

  /** Calls this very method, not an override. The first element of {@code call} is the receiver. */
  @Nullable Object invoke(@Nullable Object[] call) throws Throwable {
    MethodType type = typeOf(descriptor);
    MethodHandle method =
        isStatic
            ? MethodHandles.dropArguments(
                lookup.findStatic(host(), name, type).asFixedArity(), 0, Object.class)
            : lookup.findSpecial(host(), name, type, host()).asFixedArity();
    return method.invokeWithArguments(call);
  }

  private MethodType typeOf(String methodDescriptor) {
    return MethodType.fromMethodDescriptorString(methodDescriptor, host().getClassLoader());
  }
}
