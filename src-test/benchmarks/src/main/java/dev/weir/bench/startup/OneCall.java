package dev.weir.bench.startup;

/** The least that a guarded program does. It prints the time at which its first call returned. */
public final class OneCall {
  /** More wrong logins than a lockout allows. */
  private static final int GUESSES = 20;

  private OneCall() {}

  public static void main(String[] args) {
    Login.check("203.0.113.7", "secret");
    System.out.println(System.currentTimeMillis());
    for (int i = 0; i < GUESSES; i++) {
      Login.check("203.0.113.7", "guess");
    }
    System.out.println(Login.check("203.0.113.7", "secret") ? "admitted" : "refused");
  }

  static final class Login {
    private Login() {}

    static boolean check(String peer, String password) {
      return password.equals("secret");
    }
  }
}
