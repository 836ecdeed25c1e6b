package dev.weir.agent.weave;

import static net.bytebuddy.implementation.bytecode.member.MethodVariableAccess.REFERENCE;

import dev.weir.advice.Call;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.asm.Advice.ArgumentHandler;
import net.bytebuddy.asm.Advice.OffsetMapping;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.constant.IntegerConstant;
import net.bytebuddy.implementation.bytecode.constant.NullConstant;
import net.bytebuddy.implementation.bytecode.member.HandleInvocation;
import net.bytebuddy.implementation.bytecode.member.Invokedynamic;
import net.bytebuddy.implementation.bytecode.member.MethodInvocation;
import net.bytebuddy.implementation.bytecode.member.MethodVariableAccess;
import net.bytebuddy.utility.JavaConstant;

/** Tells Byte Buddy what a parameter of {@link Call} stands for: a call through the bridge. */
record LayerCall(Kind kind, int site, boolean hasInvokeDynamic) implements OffsetMapping {
  private static final TypeDescription OBJECT = TypeDescription.ForLoadedType.of(Object.class);

  private static final JavaConstant.MethodHandle BOOTSTRAP =
      JavaConstant.MethodHandle.of(Descriptions.ofBridge("bootstrap"));
  private static final MethodDescription.InDefinedShape HANDLE = Descriptions.ofBridge("handle");
  private static final MethodDescription.InDefinedShape LOOKUP =
      Descriptions.declared(MethodHandles.class, "lookup");

  enum Kind {
    ENTER,
    EXIT_WITH_RESULT,
    EXIT_WITHOUT_RESULT
  }

  @Override
  public Target resolve(
      TypeDescription host,
      MethodDescription method,
      Assigner assigner,
      ArgumentHandler locals,
      Sort sort) {
    List<StackManipulation> arguments = new ArrayList<>();
    List<TypeDescription> types = new ArrayList<>();
    if (kind != Kind.ENTER) {
      boolean hasResult = kind == Kind.EXIT_WITH_RESULT;
      OffsetMapping result =
          new ForReturnValue(OBJECT.asGenericType(), true, Assigner.Typing.STATIC);
      arguments.add(REFERENCE.loadFrom(locals.enter()));
      arguments.add(
          hasResult && !method.getReturnType().represents(void.class)
              ? result.resolve(host, method, assigner, locals, sort).resolveRead()
              : NullConstant.INSTANCE);
      arguments.add(REFERENCE.loadFrom(locals.thrown()));
      types.addAll(List.of(OBJECT, OBJECT, OBJECT));
    }
    arguments.add(method.isStatic() ? NullConstant.INSTANCE : MethodVariableAccess.loadThis());
    types.add(OBJECT);
    for (ParameterDescription parameter : method.getParameters()) {
      TypeDescription type = parameter.getType().asErasure();
      arguments.add(MethodVariableAccess.of(type).loadFrom(locals.argument(parameter.getOffset())));
      types.add(type.isPrimitive() ? type : OBJECT);
    }
    return new Target.ForStackManipulation(
        invoke(
            JavaConstant.MethodType.of(OBJECT, types), new StackManipulation.Compound(arguments)));
  }

  private StackManipulation invoke(JavaConstant.MethodType type, StackManipulation arguments) {
    int part = kind == Kind.ENTER ? Bridge.ENTER : Bridge.EXIT;
    if (hasInvokeDynamic) {
      List<JavaConstant> constants =
          List.of(JavaConstant.Simple.ofLoaded(site), JavaConstant.Simple.ofLoaded(part));
      return new StackManipulation.Compound(
          arguments, new Invokedynamic("weir", type, BOOTSTRAP, constants));
    }
    return new StackManipulation.Compound(
        MethodInvocation.invoke(LOOKUP),
        IntegerConstant.forValue(site),
        IntegerConstant.forValue(part),
        MethodInvocation.invoke(HANDLE),
        arguments,
        new HandleInvocation(type));
  }
}
