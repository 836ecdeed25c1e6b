package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Scratch;
import dev.weir.harness.TestSources;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The host's own code is granted nothing, and Weir only what it asks for. */
class SecurityManagerIT {
  @BeforeEach
  void needsAJvmThatHasOne() {
    assumeTrue(Host.java() < 24, "JDK 24 removed the SecurityManager");
  }

  @Test
  void oneLineSaysWhatToGrantAndThenItWorks() {
    Exit exit = under(Host.plain(), grantAskedFor()).run().requireSuccess();

    assertThat(exit.out()).contains(Host.LIMITED);
    assertThat(linesOfWeir(exit)).allMatch(line -> line.contains("woven") || Host.isLockout(line));
  }

  /** The class is woven, and the verdict first read, with only the host's code on the stack. */
  @Test
  void alsoForAClassThatLoadsLateAndAVerdictThatComesLater() {
    Path login =
        TestSources.of(
                """
                package app;
                import java.util.concurrent.CompletableFuture;
                public class Login implements java.util.function.Predicate<String> {
                  private static class Answer { private boolean good; }
                  CompletableFuture<Answer> check(String peer, CompletableFuture<Answer> store) { return store; }
                  public boolean test(String password) {
                    var store = new CompletableFuture<Answer>();
                    var checked = check("203.0.113.7", store);
                    Answer answer = new Answer();
                    answer.good = password.equals("right");
                    store.complete(answer);
                    return !checked.isCompletedExceptionally();
                  }
                }
                """)
            .compile();
    String source =
        """
        public class Main {
          @SuppressWarnings("unchecked")
          public static void main(String[] args) throws Exception {
            java.net.URL[] folder = {new java.io.File(args[0]).toURI().toURL()};
            var login = (java.util.function.Predicate<String>) java.net.URLClassLoader.newInstance(folder)
                .loadClass("app.Login").getConstructor().newInstance();
            for (String password : new String[] {"right", "guess"}) {
              System.out.println(java.util.Collections.nCopies(15, password).stream().filter(login).count());
            }
          }
        }
        """;
    String config =
        """
        { bindings: [{ method: "app.Login#check", limit: "auth", address: "$0",
          wrong: "!result.good", right: "result.good" }] }
        """;
    String mayRead = "grant { permission java.io.FilePermission \"%s/-\", \"read\"; };";
    Jvm host = Host.running(source).agentConfig(config).args(login.toString());

    Exit exit = under(host, grantAskedFor() + mayRead.formatted(login.getParent())).run();

    assertThat(exit.requireSuccess().out().lines()).containsExactly("15", "10");
    assertThat(exit.err()).doesNotContain("ERROR");
  }

  private static String grantAskedFor() {
    Exit exit = under(Host.plain(), "").run();

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).isEmpty();
    assertThat(linesOfWeir(exit)).singleElement().asString().contains("SecurityManager");
    return exit.err().substring(exit.err().indexOf("grant codeBase"));
  }

  /** Two equals signs leave out the JDK's own policy, as application servers do. */
  private static Jvm under(Jvm host, String policy) {
    return host.options(
        "-Djava.security.manager", "-Djava.security.policy==" + Scratch.file("policy", policy));
  }

  private static List<String> linesOfWeir(Exit exit) {
    return exit.err().lines().filter(line -> !line.startsWith("WARNING: ")).toList();
  }
}
