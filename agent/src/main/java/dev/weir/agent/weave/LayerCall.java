package dev.weir.agent.weave;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.constant.NullConstant;
import net.bytebuddy.implementation.bytecode.member.MethodVariableAccess;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * The instructions that call a layer's enter or exit handle. The method's own arguments go on the
 * stack as they are, so a call needs no array and no boxing.
 */
record LayerCall(int site, HostMethod method) implements Advice.OffsetMapping {
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String LOOKUP = "Ljava/lang/invoke/MethodHandles$Lookup;";
  private static final Handle BOOTSTRAP =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          BridgeInstaller.BRIDGE,
          "bootstrap",
          "("
              + LOOKUP
              + "Ljava/lang/String;Ljava/lang/invoke/MethodType;II)Ljava/lang/invoke/CallSite;",
          false);

  @Override
  public Target resolve(
      TypeDescription host,
      MethodDescription woven,
      Assigner assigner,
      Advice.ArgumentHandler locals,
      Sort sort) {
    List<StackManipulation> loads = new ArrayList<>();
    if (sort == Sort.EXIT) {
      loads.add(MethodVariableAccess.REFERENCE.loadFrom(locals.enter()));
      loads.add(boxedResult(woven.getReturnType().asErasure(), assigner, locals));
      loads.add(MethodVariableAccess.REFERENCE.loadFrom(locals.thrown()));
    }
    loads.add(
        woven.isStatic()
            ? NullConstant.INSTANCE
            : MethodVariableAccess.REFERENCE.loadFrom(locals.argument(0)));
    for (ParameterDescription parameter : woven.getParameters()) {
      loads.add(
          MethodVariableAccess.of(parameter.getType())
              .loadFrom(locals.argument(parameter.getOffset())));
    }
    return new Target.ForStackManipulation(
        new Invocation(new StackManipulation.Compound(loads), sort == Sort.EXIT));
  }

  private static StackManipulation boxedResult(
      TypeDescription type, Assigner assigner, Advice.ArgumentHandler locals) {
    if (type.represents(void.class)) {
      return NullConstant.INSTANCE;
    }
    StackManipulation load = MethodVariableAccess.of(type).loadFrom(locals.returned());
    return type.isPrimitive()
        ? new StackManipulation.Compound(
            load,
            assigner.assign(
                type.asGenericType(), type.asBoxed().asGenericType(), Assigner.Typing.STATIC))
        : load;
  }

  private final class Invocation extends StackManipulation.AbstractBase {
    /** What finding the handle puts on the stack at most. */
    private static final int HANDLE_STACK = 3;

    private final StackManipulation loads;
    private final int part;
    private final String descriptor;

    Invocation(StackManipulation loads, boolean isExit) {
      this.loads = loads;
      part = isExit ? 1 : 0;
      descriptor = "(" + (isExit ? OBJECT.repeat(3) : "") + method.entryDescriptor().substring(1);
    }

    @Override
    public Size apply(MethodVisitor code, Implementation.Context context) {
      boolean hasInvokeDynamic = context.getClassFileVersion().isAtLeast(ClassFileVersion.JAVA_V7);
      if (!hasInvokeDynamic) {
        findHandle(code);
      }
      Size loaded = loads.apply(code, context);
      if (hasInvokeDynamic) {
        code.visitInvokeDynamicInsn("weir", descriptor, BOOTSTRAP, site, part);
      } else {
        code.visitMethodInsn(
            Opcodes.INVOKEVIRTUAL,
            "java/lang/invoke/MethodHandle",
            "invokeExact",
            descriptor,
            false);
      }
      return new Size(1, loaded.getMaximalSize() + HANDLE_STACK);
    }

    private void findHandle(MethodVisitor code) {
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup", "()" + LOOKUP, false);
      code.visitLdcInsn(site);
      code.visitLdcInsn(part);
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          BridgeInstaller.BRIDGE,
          "handle",
          "(" + LOOKUP + "II)Ljava/lang/invoke/MethodHandle;",
          false);
    }
  }
}
