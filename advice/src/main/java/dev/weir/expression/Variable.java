package dev.weir.expression;

/** A named parameter of a linked expression; its type is {@code Object} or a primitive. */
public record Variable(String name, Class<?> type) {}
