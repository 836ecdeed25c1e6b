package dev.weir.agent.weave;

import dev.weir.agent.weave.LayerCall.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Writes one layer around a method's code, which may already have others:
 *
 * <pre>{@code
 * Object state = enter(this, $0...);
 * if (state instanceof Optional) return exit(state, null, null, this, $0...);
 * try {
 *   // the body, with each "return x" as a jump to the last line
 * } catch (Throwable thrown) {
 *   return exit(state, null, thrown, this, $0...);
 * }
 * return exit(state, x, null, this, $0...);
 * }</pre>
 *
 * <p>The layer's locals lie past all of the body's, so no instruction of the body changes. They are
 * the state, a copy of the call (the body may assign to its parameters), and one to spare.
 *
 * <p>Returns share an exit because HotSpot never compiles a method of more than 8,000 bytes. A jump
 * needs a stack that holds only the result, so where a compiler may have left more on it, the
 * return gets an exit of its own.
 */
final class LayerWriter extends StackCounter {
  /** The most that a layer puts on the stack beside the call: a handle, state, result, thrown. */
  private static final int OWN_STACK = 4;

  private static final Type OBJECT = Type.getType(Object.class);

  private final LayerCall call;
  private final String host;
  private final Type returnType;
  private final Type[] parameters;
  private final int state;
  private final int spare;
  private final Label body = new Label();
  private final Label sharedExit = new Label();
  private boolean sharesExit;

  /**
   * @param firstFreeLocal past those of the code that this layer goes around
   */
  LayerWriter(MethodVisitor next, LayerCall call, String host, int firstFreeLocal) {
    super(next);
    this.call = call;
    this.host = host;
    returnType = Type.getReturnType(call.method().descriptor());
    parameters = Type.getArgumentTypes(call.method().descriptor());
    state = firstFreeLocal;
    spare = firstFreeLocal + localsOf(call.method()) - 1;
  }

  /** How many locals a layer adds to the method. */
  static int localsOf(HostMethod method) {
    int thisAndParameters = Type.getArgumentsAndReturnSizes(method.descriptor()) >> 2;
    return thisAndParameters + 2;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    List<Object> locals = copyCall();
    call.prepare(mv, Part.ENTER);
    loadCall();
    call.invoke(mv, Part.ENTER);
    mv.visitInsn(Opcodes.DUP);
    mv.visitVarInsn(Opcodes.ASTORE, state);
    mv.visitTypeInsn(Opcodes.INSTANCEOF, "java/util/Optional");
    mv.visitJumpInsn(Opcodes.IFEQ, body);
    mv.visitInsn(Opcodes.ACONST_NULL);
    exit(false);
    mv.visitLabel(body);
    visitFrame(Opcodes.F_NEW, locals.size(), locals.toArray(), 0, new Object[0]);
    // The body may begin with a frame of its own, and no two can share an instruction.
    mv.visitInsn(Opcodes.NOP);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode < Opcodes.IRETURN || opcode > Opcodes.RETURN) {
      super.visitInsn(opcode);
    } else if (stackHolds(returnType.getSize())) {
      sharesExit = true;
      super.visitJumpInsn(Opcodes.GOTO, sharedExit);
    } else {
      Values.box(mv, returnType);
      exit(false);
      loseCount();
    }
  }

  /** Adds the layer's locals to an expanded frame. In a class before Java 6, frames are ignored. */
  @Override
  public void visitFrame(int type, int localCount, Object[] local, int stackCount, Object[] stack) {
    List<Object> locals = new ArrayList<>(Arrays.asList(local).subList(0, localCount));
    locals.addAll(Collections.nCopies(state - slotsOf(local, localCount), Opcodes.TOP));
    locals.addAll(Collections.nCopies(2, Values.inFrame(OBJECT)));
    for (Type parameter : parameters) {
      locals.add(Values.inFrame(Values.isPrimitive(parameter) ? parameter : OBJECT));
    }
    super.visitFrame(type, locals.size(), locals.toArray(), stackCount, stack);
  }

  /** The handler is declared last, so that the body's own come first. */
  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    Label handler = new Label();
    mv.visitTryCatchBlock(body, handler, handler, null);
    mv.visitLabel(handler);
    visitFrame(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
    exit(true);
    if (sharesExit) {
      mv.visitLabel(sharedExit);
      Object[] result = {Values.inFrame(returnType)};
      visitFrame(Opcodes.F_NEW, 0, new Object[0], returnType.getSize() == 0 ? 0 : 1, result);
      Values.box(mv, returnType);
      exit(false);
    }
    super.visitMaxs(maxStack + OWN_STACK + localsOf(call.method()), spare + 1);
  }

  /** Returns the method's locals at its entry. */
  private List<Object> copyCall() {
    List<Object> locals = new ArrayList<>();
    int from = 0;
    if (call.method().isStatic()) {
      mv.visitInsn(Opcodes.ACONST_NULL);
    } else {
      mv.visitVarInsn(Opcodes.ALOAD, from++);
      locals.add(host);
    }
    mv.visitVarInsn(Opcodes.ASTORE, state + 1);
    int to = state + 2;
    for (Type parameter : parameters) {
      mv.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), from);
      mv.visitVarInsn(parameter.getOpcode(Opcodes.ISTORE), to);
      locals.add(Values.inFrame(parameter));
      from += parameter.getSize();
      to += parameter.getSize();
    }
    return locals;
  }

  private void loadCall() {
    mv.visitVarInsn(Opcodes.ALOAD, state + 1);
    int from = state + 2;
    for (Type parameter : parameters) {
      mv.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), from);
      from += parameter.getSize();
    }
  }

  /** Takes the result or the throwable from the stack, and returns what the layer makes of it. */
  private void exit(boolean threw) {
    mv.visitVarInsn(Opcodes.ASTORE, spare);
    call.prepare(mv, Part.EXIT);
    mv.visitVarInsn(Opcodes.ALOAD, state);
    mv.visitVarInsn(Opcodes.ALOAD, spare);
    mv.visitInsn(Opcodes.ACONST_NULL);
    if (threw) {
      mv.visitInsn(Opcodes.SWAP);
    }
    loadCall();
    call.invoke(mv, Part.EXIT);
    Values.unbox(mv, returnType);
    mv.visitInsn(returnType.getOpcode(Opcodes.IRETURN));
  }
}
