package dev.weir.backport.convert;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Map;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.implementation.FieldAccessor;

/** JMX reads a record by its components, and a plain class only by getters, which this adds. */
final class BeanRecords {
  private BeanRecords() {}

  /** Replaces the class files of the records that an MXBean shows. */
  static void addGetters(Map<String, byte[]> classes) throws ClassNotFoundException {
    for (String name : classes.keySet()) {
      if (name.endsWith("MXBean")) {
        for (Method attribute : Class.forName(name.replace('/', '.')).getMethods()) {
          addGetters(attribute.getGenericReturnType(), classes);
        }
      }
    }
  }

  private static void addGetters(Type shown, Map<String, byte[]> classes) {
    if (shown instanceof ParameterizedType collection) {
      for (Type element : collection.getActualTypeArguments()) {
        addGetters(element, classes);
      }
    } else if (shown instanceof Class<?> record && record.isRecord()) {
      DynamicType.Builder<?> bean = new ByteBuddy().redefine(record);
      for (RecordComponent component : record.getRecordComponents()) {
        String name = component.getName();
        String getter = "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        bean =
            bean.defineMethod(getter, component.getGenericType(), Modifier.PUBLIC)
                .intercept(FieldAccessor.ofField(name));
        addGetters(component.getGenericType(), classes);
      }
      classes.replace(record.getName().replace('.', '/'), bean.make().getBytes());
    }
  }
}
