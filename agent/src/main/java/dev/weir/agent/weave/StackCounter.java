package dev.weir.agent.weave;

import net.bytebuddy.jar.asm.ConstantDynamic;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Counts the slots on the operand stack as code passes through. After an instruction that does not
 * fall through, the count is unknown until the next expanded frame, which old classes do not have.
 */
class StackCounter extends MethodVisitor implements Opcodes {
  private int slots;
  private boolean known = true;

  StackCounter(MethodVisitor next) {
    super(ASM9, next);
  }

  /** False if the count is unknown. */
  final boolean stackHolds(int expectedSlots) {
    return known && slots == expectedSlots;
  }

  final void loseCount() {
    known = false;
  }

  static int slotsOf(Object[] frameTypes, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += LONG.equals(frameTypes[i]) || DOUBLE.equals(frameTypes[i]) ? 2 : 1;
    }
    return sum;
  }

  @Override
  public void visitFrame(int type, int localCount, Object[] local, int stackCount, Object[] stack) {
    slots = slotsOf(stack, stackCount);
    known = true;
    super.visitFrame(type, localCount, local, stackCount, stack);
  }

  @Override
  public void visitInsn(int opcode) {
    count(opcode);
    super.visitInsn(opcode);
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    count(opcode);
    super.visitIntInsn(opcode, operand);
  }

  @Override
  public void visitVarInsn(int opcode, int local) {
    count(opcode);
    super.visitVarInsn(opcode, local);
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    count(opcode);
    super.visitTypeInsn(opcode, type);
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    count(opcode);
    super.visitJumpInsn(opcode, target);
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
    loseCount();
    super.visitTableSwitchInsn(min, max, otherwise, targets);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
    loseCount();
    super.visitLookupSwitchInsn(otherwise, keys, targets);
  }

  @Override
  public void visitLdcInsn(Object value) {
    if (value instanceof ConstantDynamic constant) {
      slots += constant.getSize();
    } else {
      slots += value instanceof Long || value instanceof Double ? 2 : 1;
    }
    super.visitLdcInsn(value);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    int size = Type.getType(descriptor).getSize();
    slots += opcode == GETSTATIC || opcode == GETFIELD ? size : -size;
    slots -= opcode == GETFIELD || opcode == PUTFIELD ? 1 : 0;
    super.visitFieldInsn(opcode, owner, name, descriptor);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    countCall(descriptor, opcode != INVOKESTATIC);
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    countCall(descriptor, false);
    super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
  }

  @Override
  public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
    slots += 1 - dimensions;
    super.visitMultiANewArrayInsn(descriptor, dimensions);
  }

  private void countCall(String descriptor, boolean hasReceiver) {
    int sizes = Type.getArgumentsAndReturnSizes(descriptor);
    slots += (sizes & 3) - (sizes >> 2) + (hasReceiver ? 0 : 1);
  }

  private void count(int opcode) {
    switch (opcode) {
      case LCONST_0, LCONST_1, DCONST_0, DCONST_1, LLOAD, DLOAD -> slots += 2;
      case DUP2, DUP2_X1, DUP2_X2 -> slots += 2;
      case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 -> slots++;
      case ACONST_NULL, FCONST_0, FCONST_1, FCONST_2, BIPUSH, SIPUSH, NEW -> slots++;
      case ILOAD, FLOAD, ALOAD, DUP, DUP_X1, DUP_X2, I2L, I2D, F2L, F2D -> slots++;
      case NOP, SWAP, LALOAD, DALOAD, INEG, LNEG, FNEG, DNEG, I2F, F2I, L2D, D2L -> {}
      case I2B, I2C, I2S, NEWARRAY, ANEWARRAY, ARRAYLENGTH, CHECKCAST, INSTANCEOF -> {}
      case IALOAD, FALOAD, AALOAD, BALOAD, CALOAD, SALOAD, ISTORE, FSTORE, ASTORE -> slots--;
      case IADD, ISUB, IMUL, IDIV, IREM, IAND, IOR, IXOR, ISHL, ISHR, IUSHR -> slots--;
      case FADD, FSUB, FMUL, FDIV, FREM, FCMPL, FCMPG, LSHL, LSHR, LUSHR -> slots--;
      case POP, L2I, L2F, D2I, D2F, MONITORENTER, MONITOREXIT -> slots--;
      case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, IFNULL, IFNONNULL -> slots--;
      case LADD, LSUB, LMUL, LDIV, LREM, LAND, LOR, LXOR -> slots -= 2;
      case DADD, DSUB, DMUL, DDIV, DREM, LSTORE, DSTORE, POP2, IF_ACMPEQ, IF_ACMPNE -> slots -= 2;
      case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> slots -= 2;
      case IASTORE, FASTORE, AASTORE, BASTORE, CASTORE, SASTORE, LCMP, DCMPL, DCMPG -> slots -= 3;
      case LASTORE, DASTORE -> slots -= 4;
      default -> loseCount(); // A return, ATHROW, GOTO, JSR or RET.
    }
  }
}
