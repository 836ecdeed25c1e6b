package dev.weir.binding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asks for one of a call's values, on a parameter of a {@link Gate}'s {@code enter}. The values
 * come one by one, since an object to hold them would be allocated. One is null if the binding
 * lacks its key, and {@link JoinPoint#FAILED} if its expression failed.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
@interface Given {
  Value value();

  /** Most are the binding's keys of these names. */
  enum Value {
    ADDRESS,
    ACCOUNT,
    CREDENTIAL,
    BROWSER,
    ATTEMPT,
    USER,
    OPERATION,
    /** Or {@code tenant}. */
    DEVICE,
    /** Or else {@code this}. */
    INSTANCE,
    /** What the binding's {@link Headers} need of the call. */
    REQUEST,
    /** {@code this, $0...}, if the gate {@link Gate#readsCall}. */
    CALL
  }
}
