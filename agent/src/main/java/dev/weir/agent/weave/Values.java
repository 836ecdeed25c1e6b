package dev.weir.agent.weave;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** Instructions that turn a method's result into an {@code Object} and back. */
final class Values {
  private Values() {}

  /** Leaves null for {@code void}. */
  static void box(MethodVisitor code, Type type) {
    if (type.getSort() == Type.VOID) {
      code.visitInsn(Opcodes.ACONST_NULL);
    } else if (isPrimitive(type)) {
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          boxOf(type),
          "valueOf",
          "(" + type.getDescriptor() + ")L" + boxOf(type) + ";",
          false);
    }
  }

  static void unbox(MethodVisitor code, Type type) {
    if (type.getSort() == Type.VOID) {
      code.visitInsn(Opcodes.POP);
    } else if (isPrimitive(type)) {
      code.visitTypeInsn(Opcodes.CHECKCAST, boxOf(type));
      code.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL,
          boxOf(type),
          type.getClassName() + "Value",
          "()" + type.getDescriptor(),
          false);
    } else {
      code.visitTypeInsn(Opcodes.CHECKCAST, type.getInternalName());
    }
  }

  /** The type as a stack map frame names it. */
  static Object inFrame(Type type) {
    return switch (type.getSort()) {
      case Type.LONG -> Opcodes.LONG;
      case Type.FLOAT -> Opcodes.FLOAT;
      case Type.DOUBLE -> Opcodes.DOUBLE;
      default -> isPrimitive(type) ? Opcodes.INTEGER : type.getInternalName();
    };
  }

  static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private static String boxOf(Type primitive) {
    String name = primitive.getClassName();
    return "java/lang/"
        + switch (name) {
          case "int" -> "Integer";
          case "char" -> "Character";
          default -> Character.toUpperCase(name.charAt(0)) + name.substring(1);
        };
  }
}
