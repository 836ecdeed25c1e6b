package dev.weir.expression;

/** What a {@code throw} statement returns, so that it differs from an expression that fails. */
public record Thrown(Throwable exception) {}
