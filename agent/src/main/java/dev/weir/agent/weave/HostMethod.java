package dev.weir.agent.weave;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** A method as its class file declares it. */
public record HostMethod(int access, String name, String descriptor) {
  public boolean isStatic() {
    return (access & Opcodes.ACC_STATIC) != 0;
  }

  public boolean hasBody() {
    return (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0;
  }

  int parameterCount() {
    return Type.getArgumentCount(descriptor);
  }

  /** Whether each parameter's full name ends with the name given for it. */
  boolean takes(List<String> typeNames) {
    Type[] parameters = Type.getArgumentTypes(descriptor);
    boolean same = parameters.length == typeNames.size();
    for (int i = 0; same && i < parameters.length; i++) {
      same =
          ("." + ClassFile.dotted(parameters[i].getClassName()))
              .endsWith("." + ClassFile.dotted(typeNames.get(i)));
    }
    return same;
  }

  /** {@code (this, $0...)Object} with references erased, so that linking loads no host class. */
  String entryDescriptor() {
    StringBuilder entry = new StringBuilder("(Ljava/lang/Object;");
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      entry.append(
          parameter.getSort() < Type.ARRAY ? parameter.getDescriptor() : "Ljava/lang/Object;");
    }
    return entry.append(")Ljava/lang/Object;").toString();
  }

  /** As a binding would name it. */
  @Override
  public String toString() {
    return Stream.of(Type.getArgumentTypes(descriptor))
        .map(Type::getClassName)
        .map(type -> ClassFile.dotted(type.substring(type.lastIndexOf('.') + 1)))
        .collect(Collectors.joining(", ", name + "(", ")"));
  }
}
