package dev.weir.routes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * A way to write a login, whoever's it is. It knows nothing of how Weir or a server reads one.
 *
 * @param type the Content-Type, which need not fit the body
 */
record LoginShape(String method, Syntax syntax, String type, Charset charset, List<Field> fields) {
  static final String FORM = "application/x-www-form-urlencoded";

  enum Syntax {
    FORM(LoginShape.FORM),
    JSON("application/json"),
    MULTIPART("multipart/form-data; boundary=b0");

    private final String type;

    Syntax(String type) {
      this.type = type;
    }
  }

  /** What a field holds. */
  enum Role {
    NAME,
    PASSWORD,
    OTHER_NAME,
    OTHER_PASSWORD
  }

  enum Place {
    BODY,
    QUERY,
    HEADER,
    /** One level down in the body. */
    NESTED,
    /** In the text of another field of the body, written as in a form. */
    LINK
  }

  /** What is done to a field besides. */
  enum Twist {
    NONE,
    ESCAPED,
    CAPITALS,
    PADDED,
    /** A list in JSON, a file in a multipart form, and after a semicolon in a form. */
    ODD
  }

  record Field(String name, Role role, Place place, Twist twist) {
    Field(String name, Role role, Place place) {
      this(name, role, place, Twist.NONE);
    }

    private String value(Map<Role, String> values) {
      String value = values.get(role);
      return switch (twist) {
        case CAPITALS -> value.toUpperCase(Locale.ROOT);
        case PADDED -> " " + value + " ";
        default -> value;
      };
    }
  }

  /** Most choices are the usual one, or no server would find a password to check. */
  static LoginShape random(Random random, Syntax expected) {
    Syntax syntax = mostly(random, expected, Syntax.values());
    String charset = mostly(random, "UTF-8", "ISO-8859-1", "UTF-16", "UTF-16LE", "IBM037", "UTF-8");
    String declared = "; charset=" + charset;
    String type =
        mostly(
                random,
                expected.type,
                syntax.type,
                syntax.type.toUpperCase(Locale.ROOT),
                FORM,
                "text/plain",
                "application/x+json",
                "application/yaml",
                "")
            + mostly(
                random,
                charset.equals("UTF-8") ? "" : declared,
                "",
                declared,
                ";CHARSET=\"" + charset + "\"",
                "; charset=latin1");
    List<Field> fields = new ArrayList<>();
    fields.add(field(random, Role.NAME, mostly(random, Place.BODY, Place.values())));
    fields.add(field(random, Role.PASSWORD, mostly(random, Place.BODY, Place.values())));
    for (int more = random.nextInt(4); more > 0; more--) {
      Role role = mostly(random, any(random, Role.OTHER_NAME, Role.OTHER_PASSWORD), Role.values());
      fields.add(field(random, role, any(random, Place.values())));
    }
    Collections.shuffle(fields, random);
    String method = mostly(random, "POST", "POST", "PUT", "GET");
    return new LoginShape(method, syntax, type, Charset.forName(charset), fields);
  }

  private static Field field(Random random, Role role, Place place) {
    String name = role == Role.NAME || role == Role.OTHER_NAME ? "user" : "pass";
    String misspelt =
        any(
            random,
            name.toUpperCase(Locale.ROOT),
            name.replace("s", "S"),
            name.replace("s", "-s"),
            "!" + name,
            "_" + name,
            name + "[]",
            name + "[0]",
            name + ".",
            name + " ",
            name + "x");
    return new Field(
        mostly(random, name, name, misspelt),
        role,
        place,
        mostly(random, Twist.NONE, Twist.values()));
  }

  @SafeVarargs
  private static <T> T mostly(Random random, T usual, T... others) {
    return random.nextInt(5) > 0 ? usual : others[random.nextInt(others.length)];
  }

  @SafeVarargs
  private static <T> T any(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** The whole request, with a character for each byte. */
  String write(String path, String address, Map<Role, String> values) {
    String query = form(at(Place.QUERY), values, UTF_8);
    String body = body(at(Place.BODY, Place.NESTED, Place.LINK), values);
    List<String> head = new ArrayList<>();
    head.add(method + " " + path + (query.isEmpty() ? "" : "?" + query) + " HTTP/1.1");
    head.add("Host: localhost");
    head.add("X-Forwarded-For: " + address);
    head.add("Content-Length: " + body.length());
    if (!type.isEmpty()) {
      head.add("Content-Type: " + type);
    }
    at(Place.HEADER).forEach(field -> head.add(field.name + ": " + field.value(values)));
    return String.join("\r\n", head) + "\r\n\r\n" + body;
  }

  private List<Field> at(Place... places) {
    return fields.stream().filter(field -> List.of(places).contains(field.place)).toList();
  }

  private String body(List<Field> inBody, Map<Role, String> values) {
    return switch (syntax) {
      case FORM -> form(inBody, values, charset);
      case JSON ->
          bytes(
              inBody.stream().map(it -> member(it, values)).collect(joining(",", "{", "}")),
              charset);
      case MULTIPART ->
          inBody.stream().map(it -> part(it, values)).collect(joining()) + "--b0--\r\n";
    };
  }

  private static String form(List<Field> fields, Map<Role, String> values, Charset charset) {
    StringBuilder form = new StringBuilder();
    for (Field field : fields) {
      form.append(form.isEmpty() ? "" : field.twist == Twist.ODD ? ";" : "&");
      form.append(
          field.place == Place.NESTED ? "login." : field.place == Place.LINK ? "next=/a?" : "");
      form.append(pair(field, values, charset));
    }
    return form.toString();
  }

  private static String pair(Field field, Map<Role, String> values, Charset charset) {
    String kept = field.twist == Twist.ESCAPED ? "" : "\\w.!-";
    return escape(bytes(field.name, charset), kept, "%%%02X")
        + "="
        + escape(bytes(field.value(values), charset), kept, "%%%02x");
  }

  private static String member(Field field, Map<Role, String> values) {
    String kept = field.twist == Twist.ESCAPED ? "" : " -\\uffff";
    String name = '"' + escape(field.name, kept, "\\u%04x") + '"';
    String value = '"' + escape(field.value(values), kept, "\\u%04x") + '"';
    String member = name + ":" + (field.twist == Twist.ODD ? "[" + value + "]" : value);
    return switch (field.place) {
      case NESTED -> "\"login\":{" + member + "}";
      case LINK -> "\"next\":\"" + link(field, values) + '"';
      default -> member;
    };
  }

  private String part(Field field, Map<Role, String> values) {
    boolean isLink = field.place == Place.LINK;
    return "--b0\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n%s\r\n"
        .formatted(
            isLink ? "next" : field.place == Place.NESTED ? "login." + field.name : field.name,
            field.twist == Twist.ODD ? "; filename=\"a\"" : "",
            bytes(isLink ? link(field, values) : field.value(values), charset));
  }

  private static String link(Field field, Map<Role, String> values) {
    return "/a?b=1&" + pair(field, values, UTF_8) + "&c=1";
  }

  /**
   * @param kept the characters to leave as they are, as in a pattern's brackets
   */
  private static String escape(String text, String kept, String format) {
    return text.chars()
        .mapToObj(
            c ->
                !kept.isEmpty() && Character.toString(c).matches("[" + kept + "]")
                    ? Character.toString(c)
                    : format.formatted(c))
        .collect(joining());
  }

  private static String bytes(String text, Charset charset) {
    return new String(text.getBytes(charset), ISO_8859_1);
  }
}
