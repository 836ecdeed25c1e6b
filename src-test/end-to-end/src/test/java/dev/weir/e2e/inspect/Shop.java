package dev.weir.e2e.inspect;

import dev.weir.harness.Scratch;
import dev.weir.harness.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** An application that no preset fits. To initialise any of its classes ends the JVM. */
final class Shop {
  static final Path CLASSES =
      TestSources.of(
              """
              package shop;
              public class Login {
                static { Runtime.getRuntime().halt(99); }
                public enum Verdict { OK, MISMATCH; static { Runtime.getRuntime().halt(99); } }
                public record Request(String peer) { static { Runtime.getRuntime().halt(99); } }
                Verdict checkPassword(Request request, String password) { return Verdict.OK; }
                java.util.concurrent.CompletableFuture<String> later(Request request) { return null; }
                java.util.concurrent.Future<String> promised(Request request) { return null; }
              }
              """)
          .compile();

  static final String BINDING =
      """
      { method: "shop.Login#checkPassword", limit: "auth", address: "$0.peer()",
        wrong: "result == Verdict.MISMATCH", refuse: "return Verdict.MISMATCH" }""";

  private Shop() {}

  /** An archive with the classes in this folder. */
  static Path archive(String name, String folder) throws IOException {
    return archive(
        name,
        Map.of(
            folder + "shop/Login.class", CLASSES.resolve("shop/Login.class"),
            folder + "shop/Login$Verdict.class", CLASSES.resolve("shop/Login$Verdict.class"),
            folder + "shop/Login$Request.class", CLASSES.resolve("shop/Login$Request.class")));
  }

  static Path archive(String name, Map<String, Path> entries) throws IOException {
    Path archive = Scratch.directory().resolve(name);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (Map.Entry<String, Path> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        Files.copy(entry.getValue(), out);
      }
    }
    return archive;
  }
}
