package dev.weir.agent.weave;

import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** The instructions that call a layer's enter or exit handle. */
record LayerCall(int site, HostMethod method, boolean hasInvokeDynamic) {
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

  /** A handle's place in what {@link Bridge} is given. */
  enum Part {
    ENTER(0),
    EXIT(1);

    final int index;

    Part(int index) {
      this.index = index;
    }
  }

  /** Comes before the arguments are loaded. */
  void prepare(MethodVisitor code, Part part) {
    if (!hasInvokeDynamic) {
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup", "()" + LOOKUP, false);
      code.visitLdcInsn(site);
      code.visitLdcInsn(part.index);
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          BridgeInstaller.BRIDGE,
          "handle",
          "(" + LOOKUP + "II)Ljava/lang/invoke/MethodHandle;",
          false);
    }
  }

  void invoke(MethodVisitor code, Part part) {
    String entry = method.entryDescriptor();
    String descriptor =
        part == Part.ENTER ? entry : "(" + "Ljava/lang/Object;".repeat(3) + entry.substring(1);
    if (hasInvokeDynamic) {
      code.visitInvokeDynamicInsn("weir", descriptor, BOOTSTRAP, site, part.index);
    } else {
      code.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL, "java/lang/invoke/MethodHandle", "invokeExact", descriptor, false);
    }
  }
}
