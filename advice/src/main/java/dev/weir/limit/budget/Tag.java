package dev.weir.limit.budget;

import org.jspecify.annotations.Nullable;

/**
 * What a window remembers of its key beside the calls, in one int: whether the key is that of an
 * authenticated user, and the hash of the plan that it last had.
 */
public final class Tag {
  public static final int NONE = 0;
  public static final int USER = 1;

  private Tag() {}

  public static int ofPlan(String name) {
    return (name.hashCode() << 1) & Integer.MAX_VALUE;
  }

  public static boolean hasPlan(int tag, String name) {
    return (tag & ~USER) == ofPlan(name);
  }

  static boolean isUser(int tag) {
    return (tag & USER) != 0;
  }

  /** The stored form. */
  static @Nullable String print(int tag) {
    return tag == NONE ? null : Integer.toString(tag, Character.MAX_RADIX);
  }

  static int parse(@Nullable String stored) {
    try {
      return stored == null ? NONE : Integer.parseInt(stored, Character.MAX_RADIX);
    } catch (NumberFormatException foreign) {
      return NONE;
    }
  }
}
