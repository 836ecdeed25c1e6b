package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asks for one of a call's values, on a parameter of a {@link Gate}'s {@code enter}. The values
 * come one by one, since an object to hold them would be allocated. One is null if the binding
 * lacks its key, and {@link JoinPoint#FAILED} if its expression failed. For {@code header} it is
 * what the binding's {@link Headers} need of the call.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
@interface Given {
  ExpressionKey value();
}
