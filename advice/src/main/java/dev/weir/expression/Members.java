package dev.weir.expression;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The members of one class, inherited and non-public ones too, as linker and checker see them.
 *
 * <p>Reflection refuses a whole class if one signature names a missing class, which is common
 * beside optional libraries. Such a class still offers its public members or its supertypes'.
 */
final class Members {
  /** The name under which constructors are looked up, as no method can have it. */
  static final String CONSTRUCTOR = "<init>";

  private enum Kind {
    FIELD,
    METHOD,
    CONSTRUCTOR
  }

  private final Class<?> type;
  private final boolean staticOnly;
  private @Nullable LinkageError unreadable;

  Members(Class<?> type) {
    this(type, false);
  }

  private Members(Class<?> type, boolean staticOnly) {
    this.type = type;
    this.staticOnly = staticOnly;
  }

  /** Returns the members that need no instance. */
  static Members staticsOf(Class<?> type) {
    return new Members(type, true);
  }

  /** Returns the type, its superclasses and then its interfaces. */
  static List<Class<?>> hierarchy(Class<?> type) {
    List<Class<?>> types = new ArrayList<>();
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      types.add(c);
    }
    for (int i = 0; i < types.size(); i++) {
      for (Class<?> implemented : types.get(i).getInterfaces()) {
        if (!types.contains(implemented)) {
          types.add(implemented);
        }
      }
    }
    if (type.isInterface()) {
      types.add(Object.class);
    }
    return types;
  }

  Class<?> type() {
    return type;
  }

  /** Returns whether a lookup so far may have missed members. */
  boolean isIncomplete() {
    return unreadable != null;
  }

  boolean isMap() {
    return !staticOnly && Map.class.isAssignableFrom(type);
  }

  boolean isArrayLength(String name) {
    return type.isArray() && name.equals("length");
  }

  @Nullable Field field(String name) {
    for (Member field : all(Kind.FIELD)) {
      // The insides of the JDK's maps must not hide entries named size, values or head.
      if (field.getName().equals(name)
          && !(isMap() && field.getDeclaringClass().getName().startsWith("java."))) {
        return (Field) field;
      }
    }
    return null;
  }

  /** Whether a public method can stand in for a field of its name, as in {@code error.message}. */
  boolean hasAccessor(String name) {
    for (Executable executable : executables(name)) {
      if (executable instanceof Method method
          && Modifier.isPublic(method.getModifiers())
          && method.getParameterCount() == 0
          && method.getReturnType() != void.class) {
        return true;
      }
    }
    return false;
  }

  /** Returns every declaration of the name, overriding ones before those that they override. */
  List<Executable> executables(String name) {
    Stream<Member> found = Stream.empty();
    if (!name.equals(CONSTRUCTOR)) {
      found = all(Kind.METHOD).stream().filter(method -> method.getName().equals(name));
    } else if (!Modifier.isAbstract(type.getModifiers())) {
      found = Stream.of(declared(type, Kind.CONSTRUCTOR, /* onlyPublic= */ false));
    }
    return found.map(Executable.class::cast).toList();
  }

  List<String> fieldNames() {
    return all(Kind.FIELD).stream().map(Member::getName).toList();
  }

  List<String> methodNames() {
    return all(Kind.METHOD).stream().map(Member::getName).toList();
  }

  /** Words the absence of something such as {@code "field size"}. */
  String lacks(String what) {
    return type.getTypeName()
        + " has no "
        + (staticOnly ? "static " : "")
        + what
        + (unreadable == null ? "" : " that can be read (" + unreadable + ")");
  }

  private List<Member> all(Kind kind) {
    List<Member> members = new ArrayList<>();
    for (Class<?> owner : hierarchy(type)) {
      for (Member member : declared(owner, kind, /* onlyPublic= */ false)) {
        boolean isStatic = Modifier.isStatic(member.getModifiers());
        boolean inherited = !(isStatic && member instanceof Method && owner.isInterface());
        if ((isStatic || !staticOnly) && (inherited || owner == type)) {
          members.add(member);
        }
      }
    }
    return members;
  }

  private Member[] declared(Class<?> owner, Kind kind, boolean onlyPublic) {
    try {
      return switch (kind) {
        case FIELD -> onlyPublic ? owner.getFields() : owner.getDeclaredFields();
        case METHOD -> onlyPublic ? owner.getMethods() : owner.getDeclaredMethods();
        case CONSTRUCTOR -> onlyPublic ? owner.getConstructors() : owner.getDeclaredConstructors();
      };
    } catch (LinkageError e) {
      unreadable = e;
      return onlyPublic ? new Member[0] : declared(owner, kind, /* onlyPublic= */ true);
    }
  }
}
