package dev.weir.config;

import java.util.List;

/**
 * What one HTTP stack calls the parts of a request, as read from its file.
 *
 * @param terms each takes the stack's request as its first argument
 * @param accessors the terms that all of its hooks have
 * @param file its keys, of which the bindings are read only if they are needed
 */
record Stack(String name, Expander.Names terms, Section accessors, Section file) {
  /** The terms that every stack has, and that the manual lists. */
  static final List<String> TERMS =
      List.of(
          "request peer header headers method path user response retryAfter markRefused refuse"
              .split(" "));

  /** The term for the request that the thread is serving, which only some stacks know. */
  static final String CURRENT = "current";
}
