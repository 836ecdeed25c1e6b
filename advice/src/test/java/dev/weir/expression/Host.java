package dev.weir.expression;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The woven class of the tests, with every kind of member. */
@SuppressWarnings("unused")
class Host extends Base implements Greeter {
  static final String SECRET = "hunter2";

  enum Verdict {
    OK,
    MISMATCH {}
  }

  record Error(String message, long retryAfterMs, Map<String, Object> payload) {}

  interface Request {
    String token();

    String getHeader(String name);

    int status();
  }

  record Login(String token, int status) implements Request {
    @Override
    public String getHeader(String name) {
      return name;
    }
  }

  static final class Sealed {
    private final int size;

    private Sealed(int size) {
      this.size = size;
    }

    static final class Deep {
      private static final int DEPTH = 2;
    }
  }

  private static int created = 3;
  private final String hidden = "host's";
  private final String secret = SECRET;
  private final Object nothing = null;
  private final char letter = 'x';
  private final byte small = 7;
  private final float half = 0.5f;
  private final int[] numbers = {4, 5};
  private final byte[] bytes = {1, 2};
  private final String[] words = {"a", "b"};
  private final Error error = new Error("slow down", 1500, Map.of("code", 429));
  private final Request request = new Login("t", 401);
  final List<Object> log = new ArrayList<>();

  private Object note(Object value) {
    log.add(value);
    return value;
  }

  private void nothing() {}

  private void fail() throws IOException {
    throw new IOException("from the host");
  }

  private String pick(Object value) {
    return "Object";
  }

  private String pick(CharSequence value) {
    return "CharSequence";
  }

  private String pick(String value) {
    return "String";
  }

  private String pick(int value) {
    return "int";
  }

  private String pick(long value) {
    return "long";
  }

  private String pick(double value) {
    return "double";
  }

  private String pick(Object first, Object... rest) {
    return "varargs" + rest.length;
  }

  private String pick(int first, String second) {
    return "int,String";
  }

  private long widen(long value) {
    return value;
  }

  private int boxed(Integer value) {
    return value;
  }

  private boolean isAbsent(byte[] value) {
    return value == null;
  }

  @Override
  String name() {
    return "host";
  }
}
