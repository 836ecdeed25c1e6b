package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.expression.Expression;
import dev.weir.expression.Variable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A binding's way to the request's headers. They are read only for some peers, so the expression is
 * handed to the resolver together with the one value of the call that it reads: its "request".
 *
 * @param request {@code (this, $0...)} to what {@code reader} needs of the call
 */
record Headers(HeaderReader reader, MethodHandle request) {
  static Headers link(JoinPoint point) {
    Expression header = point.binding.parsed.get(ExpressionKey.HEADER);
    if (header == null) {
      return new Headers(HeaderReader.NONE, Handles.constant(null, point.entry));
    }
    List<Variable> call = point.parameters(List.of());
    int[] used =
        IntStream.range(0, call.size())
            .filter(i -> header.names().contains(call.get(i).name()))
            .toArray();
    int index = used.length == 0 ? 0 : used[0];
    if (used.length > 1 || call.get(index).type().isPrimitive()) {
      return overWholeCall(point);
    }
    List<Variable> parameters = List.of(new Variable("name", Object.class), call.get(index));
    MethodHandle request =
        MethodHandles.permuteArguments(MethodHandles.identity(Object.class), point.entry, index);
    return new Headers(new Reader(point.value("header", parameters, null)), request);
  }

  private static Headers overWholeCall(JoinPoint point) {
    MethodHandle read =
        point.value(ExpressionKey.HEADER).asSpreader(Object[].class, point.entry.parameterCount());
    return new Headers(new Reader(read.asType(read.type().erase())), Handles.array(point.entry));
  }

  private record Reader(MethodHandle expression) implements HeaderReader {
    @Override
    public @Nullable Object read(@Nullable Object request, String name) {
      try {
        return (Object) expression.invokeExact((Object) name, request);
      } catch (Throwable e) {
        return FAILED;
      }
    }
  }
}
