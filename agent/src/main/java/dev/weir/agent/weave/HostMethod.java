package dev.weir.agent.weave;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** A method as its class file declares it. */
public record HostMethod(int access, String name, String descriptor) {
  public boolean isStatic() {
    return (access & Opcodes.ACC_STATIC) != 0;
  }

  boolean isBridge() {
    return (access & Opcodes.ACC_BRIDGE) != 0;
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
    List<String> simpleNames = new ArrayList<>();
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      String className = parameter.getClassName();
      simpleNames.add(ClassFile.dotted(className.substring(className.lastIndexOf('.') + 1)));
    }
    return name + "(" + String.join(", ", simpleNames) + ")";
  }
}
