package dev.weir.agent.weave;

import dev.weir.advice.Call;
import dev.weir.advice.LayerAdvice;
import dev.weir.agent.weave.LayerCall.Kind;
import java.util.List;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Has Byte Buddy put {@link LayerAdvice} around methods. It adds no member, so it works on loaded
 * classes and beside other agents.
 */
final class Rewriter extends ClassVisitor {
  private static final TypeDescription TEMPLATE =
      TypeDescription.ForLoadedType.of(LayerAdvice.class);
  private static final ClassFileLocator TEMPLATE_FILE =
      ClassFileLocator.ForClassLoader.of(LayerAdvice.class.getClassLoader());

  private final ClassFile host;
  private final List<Layer> layers;
  private final TypeDescription type;
  private final Implementation.Context context;

  /** A method, and the number by which its code is to ask for one binding's handles. */
  record Layer(HostMethod method, int site) {}

  private Rewriter(ClassVisitor next, ClassFile host, List<Layer> layers) {
    super(Opcodes.ASM9, next);
    this.host = host;
    this.layers = layers;
    type = Descriptions.named(host.name());
    ClassFileVersion version = ClassFileVersion.ofClassFile(host.bytes());
    context =
        Implementation.Context.Disabled.Factory.INSTANCE.make(
            type,
            new AuxiliaryType.NamingStrategy.Suffixing("unused"),
            TypeInitializer.None.INSTANCE,
            version,
            version,
            Implementation.Context.FrameGeneration.EXPAND);
  }

  /**
   * Returns the woven class.
   *
   * @param layers outermost first
   */
  static byte[] rewrite(ClassFile host, List<Layer> layers) {
    ClassReader reader = new ClassReader(host.bytes());
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Rewriter(writer, host, layers), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
    for (Layer layer : layers) {
      HostMethod method = layer.method();
      if (method.name().equals(name) && method.descriptor().equals(descriptor)) {
        code =
            adviceFor(layer.site())
                .wrap(
                    type,
                    Descriptions.of(type, method),
                    code,
                    context,
                    Descriptions.POOL,
                    /* writerFlags= */ 0,
                    ClassReader.EXPAND_FRAMES);
      }
    }
    return code;
  }

  private Advice adviceFor(int site) {
    boolean indy = host.hasInvokeDynamic();
    return Advice.withCustomMapping()
        .bind(Call.Enter.class, new LayerCall(Kind.ENTER, site, indy))
        .bind(Call.ExitWithResult.class, new LayerCall(Kind.EXIT_WITH_RESULT, site, indy))
        .bind(Call.ExitWithoutResult.class, new LayerCall(Kind.EXIT_WITHOUT_RESULT, site, indy))
        .to(TEMPLATE, TEMPLATE_FILE);
  }
}
