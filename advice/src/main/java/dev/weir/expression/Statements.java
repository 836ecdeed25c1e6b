package dev.weir.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses whole sources, either one expression or statements. */
final class Statements {
  /** Each adds a parameter to the linked handles, of which the JVM allows 255. */
  static final int MAX_STATEMENTS = 32;

  private static final Set<String> RESERVED =
      Set.of("this", "new", "let", "return", "throw", "instanceof", "class");

  private record Step(String name, Node value) {}

  private final List<Step> steps = new ArrayList<>();
  private @Nullable Node last;

  private Statements() {}

  static Node parseExpression(String source) {
    Tokens tokens = new Tokens(source);
    Node node = new Parser(tokens).parse();
    if (!tokens.atEnd()) {
      throw tokens.unexpected("an operator or the end");
    }
    return node;
  }

  static Node parse(List<String> sources) {
    Statements statements = new Statements();
    for (int i = 0; i < sources.size(); i++) {
      try {
        statements.read(new Tokens(sources.get(i)));
      } catch (ExpressionException e) {
        throw sources.size() == 1
            ? e
            : new ExpressionException("statement " + (i + 1) + ", " + e.getMessage());
      }
    }
    return statements.nest();
  }

  private void read(Tokens tokens) {
    while (!tokens.atEnd()) {
      if (last != null) {
        throw tokens.peek().error("nothing runs after a return or throw; remove this statement");
      }
      if (steps.size() == MAX_STATEMENTS) {
        throw tokens.peek().error("more than " + MAX_STATEMENTS + " statements; use fewer");
      }
      readStatement(tokens);
      if (!tokens.atEnd()) {
        tokens.expect(";");
      }
    }
  }

  private void readStatement(Tokens tokens) {
    Parser parser = new Parser(tokens);
    if (tokens.accept("return")) {
      last = tokens.atEnd() || tokens.peek().is(";") ? new Node.Literal(null) : parser.parse();
    } else if (tokens.accept("throw")) {
      last = new Node.Operation(Operator.THROW, parser.parse());
    } else if (tokens.accept("let")) {
      if (RESERVED.contains(tokens.peek().text())) {
        throw tokens.peek().error(tokens.peek().text() + " is reserved; choose another name");
      }
      String name = tokens.word("a name");
      tokens.expect("=");
      steps.add(new Step(name, parser.parse()));
    } else {
      steps.add(new Step("", parser.parse()));
    }
  }

  private Node nest() {
    Node node = last;
    if (node == null) {
      throw new ExpressionException("the last statement must be a return or a throw; add one");
    }
    for (int i = steps.size() - 1; i >= 0; i--) {
      node = new Node.Let(steps.get(i).name(), steps.get(i).value(), node);
    }
    return node;
  }
}
