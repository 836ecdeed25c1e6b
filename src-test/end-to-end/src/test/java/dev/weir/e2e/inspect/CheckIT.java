package dev.weir.e2e.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.weir.harness.Exit;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import dev.weir.harness.TestSources;
import dev.weir.harness.WeirCommand;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CheckIT {
  private static final String VALID = "{ bindings: [" + Shop.BINDING + "] }";

  static List<Named<String>> layouts() throws IOException {
    Path jar = Shop.archive("shop lib.jar", "");
    Path manifest =
        Scratch.file("MANIFEST.MF", "Class-Path: gone.jar lib/shop%20lib.jar app.jar\n");
    Path thin = Shop.archive("app.jar", Map.of("META-INF/MANIFEST.MF", manifest));
    Files.copy(jar, Files.createDirectory(thin.resolveSibling("lib")).resolve(jar.getFileName()));
    return List.of(
        named("a folder of jars", jar.getParent().toString()),
        named(
            "a joined wildcard", Scratch.directory() + File.pathSeparator + jar.getParent() + "/*"),
        named("a manifest's Class-Path", thin.toString()),
        named("a war's classes", Shop.archive("a.war", "WEB-INF/classes/").toString()),
        named("a nested jar", Shop.archive("a.jar", Map.of("BOOT-INF/lib/s.jar", jar)).toString()));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void findsClassesWithoutRunningOrUnpackingThem(String classPath) {
    Path temp = Scratch.directory();
    Exit exit =
        WeirCommand.of("check", config(VALID), "--classpath", classPath)
            .options("-Djava.io.tmpdir=" + temp)
            .run();

    assertThat(exit.requireSuccess().out())
        .contains("ok      shop.Login#checkPassword", "is valid")
        .doesNotContain("note");
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void raisesNoAlarmOnTheDemoGateway() {
    Exit exit = check(Project.file("demo-gateway/weir.json").toString(), Project.demoGatewayJar());

    assertThat(exit.requireSuccess().out())
        .contains("ok      dev.weir.demo.Credentials#checkSharedSecret")
        .doesNotContain("note", "unused");
  }

  @Test
  void namesEveryMisspellingWithItsPlaceAndANearMiss() {
    String config =
        """
        { bindings: [
          { method: "shop.Logn#checkPassword", limit: "restart" },
          { method: "store.Login#checkPassword", limit: "restart" },
          { method: "shop.Login#checkPasword", limit: "restart" },
          { method: "shop.Login#checkPassword", limit: "auth",
            address: "$0.pear()",
            wrong: "result == Verdict.MISMACH",
            refuse: "throw new IllegalStateException(error.mesage)" },
          { method: "shop.Login#later", limit: "auth", address: "$0.peer", wrong: "result.isEmpty()" },
          { method: "shop.Gone#away", limit: "restart", optional: true },
        ] }
        """;

    Exit exit = check(config(config), Shop.CLASSES);

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out())
        .containsPattern(":2: bindings\\[0].method: .*Did you mean \"shop.Login\"")
        .containsPattern(":3: bindings\\[1].method: .*Did you mean \"shop.Login\"")
        .containsPattern(":4: bindings\\[2].method: .*Did you mean \"checkPassword\"")
        .containsPattern(":6: bindings\\[3].address: .*did you mean peer")
        .containsPattern(":7: bindings\\[3].wrong: .*did you mean MISMATCH")
        .containsPattern(":8: bindings\\[3].refuse: .*did you mean message")
        .contains("ok      shop.Login#later", "unused  shop.Gone#away", "has 6 errors");
  }

  @Test
  void namesVerdictsThatCannotWork() {
    String config =
        """
        { bindings: [
          { method: "shop.Login#checkPassword", limit: "auth", address: "$0.peer",
            wrong: "result == false",
            right: "result" },
          { method: "java.lang.Thread#start()", limit: "auth", address: "this.name", wrong: "result == null" },
        ] }
        """;

    assertThat(check(config(config), Shop.CLASSES).out())
        .containsPattern(":3: bindings\\[0].wrong: .*Verdict never equals a java.lang.Boolean")
        .containsPattern(":4: bindings\\[0].right: a condition must be true, false or null")
        .containsPattern(":5: bindings\\[1].wrong: result is always null")
        .contains("has 3 errors");
  }

  @Test
  void theResultOfAFutureIsItsLaterValue() {
    String config =
        """
        { bindings: [
          { method: "shop.Login#promised", limit: "auth", address: "$0.peer", wrong: "result.isEmpty()" },
        ] }
        """;

    assertThat(check(config(config), Shop.CLASSES).requireSuccess().out())
        .contains("ok      shop.Login#promised")
        .doesNotContain("note");
  }

  @Test
  void withoutAClassPathChecksWhatStartUpWouldAndTheJdksClasses() {
    String config =
        """
        { gateway: { trustedProxies: ["proxy.invalid"] }, bindings: [
          { method: "shop.Login#checkPassword", limit: "restart", when: "$0.peer(" },
          { method: "com.sun.net.httpserver.BasicAuthenticater#authenticate", limit: "restart" },
          { method: "shop.NotChecked#anything", limit: "restart" },
        ] }
        """;

    Exit exit = WeirCommand.run("check", config(config));

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out())
        .contains(
            ":1: gateway.trustedProxies[0]",
            ":2: bindings[0].when",
            "Did you mean \"com.sun.net.httpserver.BasicAuthenticator\"",
            "has 3 errors");
  }

  @Test
  void aTestForAMissingClassIsAnErrorUnlessTheBindingIsOptional() {
    String config =
        """
        { bindings: [
          { method: "java.lang.Math#abs(int)", limit: "restart", when: "$0 instanceof Missing" },
          { method: "java.lang.Math#abs(long)", limit: "restart", when: "$0 instanceof Missing", optional: true },
          { method: "java.lang.Math#abs(float)", limit: "restart", when: "peer" },
        ] }
        """;

    assertThat(WeirCommand.run("check", config(config)).out())
        .containsPattern("error .*bindings\\[0].when: unknown class Missing")
        .containsPattern("note .*bindings\\[1].when: instanceof is always false")
        .as("a static method has no this")
        .contains("the names here are [$0]", "has 2 errors");
  }

  @Test
  void saysWhatItHasNotChecked() {
    Exit exit = WeirCommand.run("check", config("{ mode: 'shadow', presets: ['tomcat'] }"));

    assertThat(exit.requireSuccess().out()).contains("refuses nothing", "add --classpath");
  }

  @Test
  void namesSettingsThatNoBindingUses() {
    String config =
        """
        { gateway: { trustedProxies: ["10.0.0.5"] }, presets: ["tomcat"],
          limits: { login: { kind: "lockout" }, pins: { kind: "lockout" } },
          bindings: [
            { method: "a.Pins#check", limit: "pins", address: "$0", wrong: true },
            { method: "a.Pins#reset", limit: "pins", address: "$0", header: "$1.get(name)" },
        ] }
        """;

    assertThat(WeirCommand.run("check", config(config)).requireSuccess().out())
        .containsOnlyOnce("unused")
        .contains("limit login: no binding names it")
        .containsOnlyOnce("note")
        .contains(":4: bindings[0].method: it has no \"header\"");
  }

  @Test
  void objectsToTrustingEveryClientAsAProxy() {
    String config = "{ presets: 'auto', gateway: { trustedProxies: ['10.0.0.0/8', '0.0.0.0/0'] } }";

    assertThat(WeirCommand.run("check", config(config)).out())
        .contains("trustedProxies[1]: this trusts every client", "has 1 error");
  }

  @Test
  void underAutoNamesOnlyThePresetsThatMayApply() {
    Path user =
        TestSources.of(
                "class Door { com.sun.net.httpserver.BasicAuthenticator basic() { return com.sun.net.httpserver.BasicAuthenticator.class.cast(null); } }")
            .compile();

    assertThat(check(config("{ presets: 'auto' }"), user).requireSuccess().out())
        .contains("preset jdk-httpserver may apply")
        .containsOnlyOnce("preset ");
    assertThat(check(config("{ presets: 'auto' }"), Shop.CLASSES).out())
        .contains("nothing would be limited", "has 1 error");
  }

  @Test
  void failsAConfigThatWouldLimitNothing() {
    Exit exit = check(config("{ presets: ['tomcat', 'jdk-httpserver'] }"), Shop.CLASSES);

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).contains("unused  preset tomcat", "nothing would be limited");
  }

  @Test
  void failsAPresetWhoseLibraryIsOfAnotherVersion() {
    Path library =
        TestSources.of(
                "package org.apache.catalina.authenticator; public class BasicAuthenticator {}")
            .compile();

    Exit exit = check(config("{ presets: ['tomcat'] }"), library);

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).contains("preset tomcat does not fit", "no method \"doAuthenticate\"");
  }

  @Test
  void explainsABadFileWithoutAStackTrace() {
    Exit badKey = WeirCommand.run("check", config("{ preset: ['tomcat'] }"));
    Exit badJar = check(config(VALID), Scratch.file("app.jar", "not a jar"));

    assertThat(badKey.err()).contains("weir.json:1: preset", "\"presets\"").hasLineCount(1);
    assertThat(badJar.err()).contains("app.jar: cannot read it").hasLineCount(1);
    assertThat(List.of(badKey.code(), badJar.code())).containsOnly(1);
  }

  @Test
  void saysThatAFileIsNoArchive() {
    Exit exit = check(config(VALID), Scratch.file("app.tar.gz", "not a jar"));

    assertThat(exit.err()).contains("app.tar.gz: cannot read it (not a zip archive)");
  }

  private static Exit check(String config, Path classPath) {
    return WeirCommand.run("check", config, "--classpath", classPath.toString());
  }

  private static String config(String text) {
    return Scratch.file("weir.json", text).toString();
  }
}
