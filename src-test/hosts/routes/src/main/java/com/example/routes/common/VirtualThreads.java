package com.example.routes.common;

import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Virtual threads for applications that are compiled for Java 17, under {@code -Dvirtual=true}. */
public final class VirtualThreads {
  public static final boolean ARE_WANTED = Boolean.getBoolean("virtual");

  private VirtualThreads() {}

  public static Optional<Executor> ifWanted() {
    try {
      return ARE_WANTED
          ? Optional.of(
              (Executor) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null))
          : Optional.empty();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Virtual threads need Java 21", e);
    }
  }

  static boolean isCurrent() {
    return Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
  }
}
