package dev.weir.caller;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.net.Inet6Address;
import org.jspecify.annotations.Nullable;

/**
 * Reads an IPv6 address's bytes without a copy. {@code getAddress()} clones an array whose length
 * the compiler does not know, so escape analysis cannot remove it. Where {@code java.net} is open
 * to Weir this reads the array itself; elsewhere it pays for the clone.
 */
final class Inet6Bytes {
  private static final @Nullable MethodHandle FIELD = findField();

  private Inet6Bytes() {}

  /** The array must not be changed. */
  static byte[] of(Inet6Address address) {
    try {
      return FIELD == null ? address.getAddress() : (byte[]) FIELD.invokeExact(address);
    } catch (Throwable e) {
      throw new IllegalStateException("Reading a field cannot fail", e);
    }
  }

  private static @Nullable MethodHandle findField() {
    try {
      var lookup = MethodHandles.privateLookupIn(Inet6Address.class, MethodHandles.lookup());
      MethodHandle holder = lookup.unreflectGetter(Inet6Address.class.getDeclaredField("holder6"));
      return MethodHandles.filterReturnValue(
          holder, lookup.findGetter(holder.type().returnType(), "ipaddress", byte[].class));
    } catch (ReflectiveOperationException | SecurityException closedOrChanged) {
      return null;
    }
  }
}
