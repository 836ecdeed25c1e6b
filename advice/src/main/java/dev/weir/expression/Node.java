package dev.weir.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax tree. {@code &&} and {@code ||} are conditionals, and statements are nested lets. */
sealed interface Node {
  /** Returns the nodes directly below this one, in the order of evaluation. */
  default List<Node> operands() {
    return List.of();
  }

  record Literal(@Nullable Object value) implements Node {}

  /** A variable, or the first word of a class's name. */
  record Name(String name) implements Node {}

  /** A field, or a later word of a class's name. */
  record Select(Node target, String name) implements Node {
    @Override
    public List<Node> operands() {
      return List.of(target);
    }
  }

  record Call(Node target, String name, List<Node> arguments) implements Node {
    @Override
    public List<Node> operands() {
      List<Node> operands = new ArrayList<>(arguments);
      operands.add(0, target);
      return operands;
    }
  }

  record New(String type, List<Node> operands) implements Node {}

  record Operation(Operator operator, List<Node> operands) implements Node {
    Operation(Operator operator, Node... operands) {
      this(operator, List.of(operands));
    }
  }

  record InstanceOf(Node value, String type) implements Node {
    @Override
    public List<Node> operands() {
      return List.of(value);
    }
  }

  record Conditional(Node test, Node then, Node otherwise) implements Node {
    @Override
    public List<Node> operands() {
      return List.of(test, then, otherwise);
    }
  }

  /** Whether the test holds for any item, which it knows by this name. */
  record Any(Node items, String name, Node test) implements Node {
    @Override
    public List<Node> operands() {
      return List.of(items, test);
    }
  }

  /** A statement and those after it. The name is empty when the value is thrown away. */
  record Let(String name, Node value, Node body) implements Node {
    @Override
    public List<Node> operands() {
      return List.of(value, body);
    }
  }
}
