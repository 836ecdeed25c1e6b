package dev.weir.expression;

import dev.weir.expression.Node.Conditional;
import dev.weir.expression.Node.Literal;
import dev.weir.expression.Node.Operation;
import dev.weir.expression.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Parses one expression by recursive descent, with Java's precedence. */
final class Parser {
  /** Bounds the stack that parsing, linking and running need, which is the host's. */
  static final int MAX_DEPTH = 64;

  /** Well within the JVM's 255 parameters, even beside the variables. */
  static final int MAX_ARGUMENTS = 32;

  /** The binary operators, loosest first. */
  private static final List<List<String>> PRECEDENCE =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("==", "!="),
          List.of("<", "<=", ">", ">=", "instanceof"),
          List.of("+"));

  private final Tokens tokens;
  private int depth;

  Parser(Tokens tokens) {
    this.tokens = tokens;
  }

  Node parse() {
    Token first = tokens.peek();
    Node node = conditional();
    // Chains such as a.b.c deepen the tree without deepening the parser.
    checkDepth(node, 1, first);
    return node;
  }

  private static void checkDepth(Node node, int depth, Token first) {
    if (depth > MAX_DEPTH) {
      throw tooDeep(first);
    }
    for (Node operand : node.operands()) {
      checkDepth(operand, depth + 1, first);
    }
  }

  private static ExpressionException tooDeep(Token token) {
    return token.error("nested or chained more than " + MAX_DEPTH + " deep; simplify it");
  }

  private Node conditional() {
    if (++depth > MAX_DEPTH) {
      throw tooDeep(tokens.peek());
    }
    Node node = binary(0);
    if (tokens.accept("?")) {
      Node then = conditional();
      tokens.expect(":");
      node = new Conditional(node, then, conditional());
    }
    depth--;
    return node;
  }

  private Node binary(int level) {
    if (level == PRECEDENCE.size()) {
      return unary();
    }
    Node left = binary(level + 1);
    while (PRECEDENCE.get(level).contains(tokens.peek().text())) {
      left =
          tokens.accept("instanceof")
              ? new Node.InstanceOf(left, testedType())
              : combine(left, tokens.next().text(), binary(level + 1));
    }
    return left;
  }

  private static Node combine(Node left, String symbol, Node right) {
    return switch (symbol) {
      case "||" -> new Conditional(left, new Literal(true), new Operation(Operator.TRUTH, right));
      case "&&" -> new Conditional(left, new Operation(Operator.TRUTH, right), new Literal(false));
      case "==" -> new Operation(Operator.EQUAL, left, right);
      case "!=" -> new Operation(Operator.NOT, combine(left, "==", right));
      case "<" -> new Operation(Operator.LESS, left, right);
      case "<=" -> new Operation(Operator.LESS_OR_EQUAL, left, right);
      case ">" -> new Operation(Operator.GREATER, left, right);
      case ">=" -> new Operation(Operator.GREATER_OR_EQUAL, left, right);
      default -> new Operation(Operator.ADD, left, right);
    };
  }

  private Node unary() {
    List<Operator> prefixes = new ArrayList<>();
    while (tokens.peek().is("!") || tokens.peek().is("-")) {
      prefixes.add(0, tokens.next().is("!") ? Operator.NOT : Operator.NEGATE);
    }
    Node node = postfix();
    for (Operator prefix : prefixes) {
      node =
          prefix == Operator.NEGATE && node instanceof Literal l && l.value() instanceof Number n
              ? new Literal(Operations.negate(n))
              : new Operation(prefix, node);
    }
    return node;
  }

  private Node postfix() {
    Node node = primary();
    while (true) {
      if (tokens.accept(".")) {
        String name = tokens.word("a member's name");
        node =
            tokens.peek().is("(")
                ? new Node.Call(node, name, arguments())
                : new Node.Select(node, name);
      } else if (tokens.accept("[")) {
        node = new Operation(Operator.INDEX, node, conditional());
        tokens.expect("]");
      } else {
        return node;
      }
    }
  }

  private Node primary() {
    Token token = tokens.peek();
    if (token.kind() == Kind.LITERAL) {
      return new Literal(tokens.next().value());
    } else if (tokens.accept("(")) {
      return parenthesized(token);
    } else if (tokens.accept("new")) {
      return construction();
    } else if (token.is("return") || token.is("throw") || token.is("let")) {
      throw token.error(token.text() + " starts a statement, but a value is needed; remove it");
    }
    String name = tokens.word("a value");
    if (!tokens.peek().is("(")) {
      return new Node.Name(name);
    }
    return token.is("any") ? any(token) : function(token);
  }

  private Node parenthesized(Token open) {
    if (tokens.accept(")")) {
      throw tokens.peek().is("->") ? tokens.unexpected("a value") : open.error("() needs a value");
    }
    Node node = conditional();
    if (tokens.peek().is(",")) {
      throw tokens.peek().error("expected ')'; there are no lambdas or tuples");
    }
    tokens.expect(")");
    Token after = tokens.peek();
    boolean valueFollows =
        after.kind() == Kind.LITERAL
            || after.is("(")
            || (after.kind() == Kind.WORD && !after.is("instanceof"));
    if (valueFollows && (node instanceof Node.Name || node instanceof Node.Select)) {
      throw open.error("there are no casts; remove it, as members are found on the run-time type");
    }
    return node;
  }

  private Node construction() {
    String type = className();
    if (tokens.peek().is("<")) {
      throw tokens.peek().error("there are no type arguments; remove them");
    } else if (tokens.peek().is("[")) {
      throw tokens.peek().error("arrays cannot be created; pass varargs or java.util.List.of(...)");
    }
    return new Node.New(type, arguments());
  }

  private Node any(Token name) {
    List<Node> arguments = arguments();
    if (arguments.size() != 3 || !(arguments.get(1) instanceof Node.Name item)) {
      throw name.error("any takes items, a name and a test, as in any($0, item, item != null)");
    }
    return new Node.Any(arguments.get(0), item.name(), arguments.get(2));
  }

  private Node function(Token name) {
    for (Operator function : Operator.FUNCTIONS) {
      if (name.is(function.method)) {
        List<Node> arguments = arguments();
        if (arguments.size() != function.arity) {
          String count = function.arity == 1 ? "one argument" : function.arity + " arguments";
          throw name.error(name.text() + " takes " + count);
        }
        return new Operation(function, arguments);
      }
    }
    throw name.error(
        "the only functions are any, json, quote, note, noted, foldName, basicUser and basicPassword;"
            + (" for a method write this." + name.text() + "()"));
  }

  private List<Node> arguments() {
    tokens.expect("(");
    List<Node> arguments = new ArrayList<>();
    if (!tokens.accept(")")) {
      do {
        if (arguments.size() == MAX_ARGUMENTS) {
          throw tokens.peek().error("more than " + MAX_ARGUMENTS + " arguments; pass fewer");
        }
        arguments.add(conditional());
      } while (tokens.accept(","));
      tokens.expect(")");
    }
    return arguments;
  }

  private String testedType() {
    String name = className();
    if (!tokens.accept("[")) {
      return name;
    }
    tokens.expect("]");
    return name + "[]";
  }

  private String className() {
    List<String> words = new ArrayList<>();
    do {
      words.add(tokens.word("a class's name"));
    } while (tokens.accept("."));
    return String.join(".", words);
  }
}
