package dev.weir.agent.weave;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.matcher.ElementMatchers;
import net.bytebuddy.pool.TypePool;

/**
 * Describes types to Byte Buddy by their names alone. Advice needs no more, and so weaving reads no
 * other class: it works under any class loader, and where a signature names a class that is absent.
 */
final class Descriptions extends TypePool.AbstractBase {
  static final Descriptions POOL = new Descriptions();

  private Descriptions() {
    super(CacheProvider.NoOp.INSTANCE);
  }

  static MethodDescription.InDefinedShape of(TypeDescription host, HostMethod method) {
    List<TypeDescription.Generic> parameters = new ArrayList<>();
    for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
      parameters.add(of(parameter).asGenericType());
    }
    TypeDescription returned = of(Type.getReturnType(method.descriptor()));
    return new MethodDescription.Latent(
        host,
        new MethodDescription.Token(
            method.name(), method.access(), returned.asGenericType(), parameters));
  }

  /** A method of the bridge's copy, which is the one that woven code can see. */
  static MethodDescription.InDefinedShape ofBridge(String name) {
    MethodDescription.Token token = declared(Bridge.class, name).asToken(ElementMatchers.none());
    return new MethodDescription.Latent(named(BridgeInstaller.BRIDGE), token);
  }

  static MethodDescription.InDefinedShape declared(Class<?> owner, String name) {
    return TypeDescription.ForLoadedType.of(owner)
        .getDeclaredMethods()
        .filter(ElementMatchers.named(name).and(ElementMatchers.isPublic()))
        .getOnly();
  }

  static TypeDescription named(String className) {
    return POOL.describe(className.replace('/', '.')).resolve();
  }

  private static TypeDescription of(Type type) {
    return named(type.getSort() == Type.ARRAY ? type.getDescriptor() : type.getClassName());
  }

  @Override
  protected Resolution doDescribe(String name) {
    TypeDescription object = TypeDescription.ForLoadedType.of(Object.class);
    return new Resolution.Simple(
        name.equals(object.getName())
            ? object
            : new TypeDescription.Latent(name, Modifier.PUBLIC, object.asGenericType()));
  }
}
