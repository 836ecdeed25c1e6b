package dev.weir.agent.weave;

import static net.bytebuddy.matcher.ElementMatchers.hasDescriptor;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.none;

import java.lang.reflect.Modifier;
import java.util.List;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.scaffold.InstrumentedType;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.pool.TypePool;

/**
 * Wraps methods in layers. It adds no member and reads no other class, so it works under any class
 * loader and beside other agents. Byte Buddy starts when this class does.
 */
final class Rewriter {
  private static final ByteBuddy BYTE_BUDDY =
      new ByteBuddy()
          .with(TypeValidation.DISABLED)
          .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
          .with(Implementation.Context.Disabled.Factory.INSTANCE)
          .ignore(none());

  private Rewriter() {}

  /**
   * @param layers outermost first
   */
  static byte[] rewrite(ClassFile host, List<LayerCall> layers) {
    ClassFileLocator onlyHost = ClassFileLocator.Simple.of(host.name(), host.bytes());
    TypePool types = new HostAlone(onlyHost);
    DynamicType.Builder<?> builder =
        BYTE_BUDDY.decorate(types.describe(host.name()).resolve(), onlyHost);
    for (LayerCall layer : layers) {
      builder =
          builder.visit(
              Advice.withCustomMapping()
                  .bind(LayerAdvice.Call.class, layer)
                  .to(LayerAdvice.class)
                  .on(
                      named(layer.method().name())
                          .and(hasDescriptor(layer.method().descriptor()))));
    }
    return builder.make(types).getBytes();
  }

  /** Knows every other type by name only: a layer casts to such types, and never looks inside. */
  private static final class HostAlone extends TypePool.Default {
    HostAlone(ClassFileLocator onlyHost) {
      super(new CacheProvider.Simple(), onlyHost, ReaderMode.FAST);
    }

    @Override
    protected Resolution doDescribe(String name) {
      Resolution host = super.doDescribe(name);
      return host.isResolved()
          ? host
          : new Resolution.Simple(InstrumentedType.Default.of(name, null, Modifier.PUBLIC));
    }
  }
}
