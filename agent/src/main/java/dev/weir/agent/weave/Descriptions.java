package dev.weir.agent.weave;

import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.jar.asm.Type;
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

  static MethodDescription.InDefinedShape ofStatic(
      String className, String name, Class<?> returned, Class<?>... parameters) {
    String descriptor = MethodType.methodType(returned, parameters).toMethodDescriptorString();
    return of(named(className), new HostMethod(Modifier.STATIC, name, descriptor));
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
