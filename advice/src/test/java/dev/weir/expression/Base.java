package dev.weir.expression;

@SuppressWarnings("unused")
abstract class Base {
  private final String hidden = "base's";
  private final String inherited = "inherited";

  enum Level {
    HIGH
  }

  private String basePrivate() {
    return "private";
  }

  String name() {
    return "base";
  }
}
