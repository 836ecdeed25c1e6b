package dev.weir.expression;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field read or call whose receiver's class is known only at run time.
 *
 * <p>Each class of receiver keeps its own handle, in a {@link ClassValue}. The first few classes
 * are also tested for in front of that lookup, which lets the JIT inline the member. The host keeps
 * those tests alive, so only classes that live as long as the host get one: a container that is
 * woven must not pin the applications deployed in it.
 */
final class MemberSite extends LazySite {
  /** Beyond this many, a chain of tests is no faster than the lookup. */
  private static final int MAX_INLINED = 4;

  /** Stands for the class of null, as it has no instances. */
  private static final Class<?> NULL = Void.class;

  private final Class<?> host;
  private final ClassValue<MethodHandle> handles;
  private final List<Class<?>> inlined = new ArrayList<>();
  private volatile boolean full;

  MemberSite(Class<?> host, Dispatch dispatch) {
    super(dispatch.type());
    this.host = host;
    this.handles = new HandlesByClass(dispatch);
  }

  @Override
  MethodHandle handleFor(@Nullable Object receiver) {
    Class<?> type = receiver == null ? NULL : receiver.getClass();
    MethodHandle handle = handles.get(type);
    if (!full && outlivesHost(type)) {
      inline(type, handle);
    }
    return handle;
  }

  private boolean outlivesHost(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    for (ClassLoader own = host.getClassLoader(); own != null; own = own.getParent()) {
      if (own == loader) {
        return true;
      }
    }
    return loader == null || loader == MemberSite.class.getClassLoader();
  }

  private synchronized void inline(Class<?> type, MethodHandle handle) {
    if (!full && !inlined.contains(type)) {
      inlined.add(type);
      full = inlined.size() == MAX_INLINED;
      MethodHandle test = Combinators.classTest(MemberSite.class, "isExactly", type);
      setTarget(MethodHandles.guardWithTest(test, handle, getTarget()));
    }
  }

  static boolean isExactly(Class<?> type, @Nullable Object receiver) {
    return receiver == null ? type == NULL : receiver.getClass() == type;
  }

  /** Its values must not refer to the site, or a class such as String would pin the host. */
  private static final class HandlesByClass extends ClassValue<MethodHandle> {
    private final Dispatch dispatch;

    HandlesByClass(Dispatch dispatch) {
      this.dispatch = dispatch;
    }

    @Override
    protected MethodHandle computeValue(Class<?> type) {
      try {
        return type == NULL ? dispatch.linkForNull() : dispatch.link(new Members(type));
      } catch (ExpressionException e) {
        // Kept, so that a faulty expression does not pay for reflection on every call.
        return Combinators.failing(dispatch.type().parameterList(), e).asType(dispatch.type());
      }
    }
  }
}
