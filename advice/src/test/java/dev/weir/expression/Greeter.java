package dev.weir.expression;

interface Greeter {
  int VERSION = 1;

  static String of(String name) {
    return "dear " + name;
  }

  default String greet() {
    return "hello";
  }
}
