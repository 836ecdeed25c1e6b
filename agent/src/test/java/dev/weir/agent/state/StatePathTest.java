package dev.weir.agent.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatePathTest {
  @ParameterizedTest
  @CsvSource({
    "shop-1.2.0.jar /srv, shop-1.10.0-SNAPSHOT.jar /srv, true",
    "shop-41.jar /srv, shop-42.jar /srv, true",
    "shop-9f3c2ab.jar /srv, shop-0c1d2e3.jar /srv, true",
    "shop.jar /srv/releases/20270101120000, shop.jar /srv/releases/20270102080000, true",
    "shop.jar /srv/releases/9, shop.jar /srv/releases/10, true",
    "/opt/shop-1.2/lib/shop.jar /, /opt/shop-2.0.1/lib/shop.jar /, true",
    "shop-1.2.0.jar /srv, blog-1.2.0.jar /srv, false",
    "shop.jar /srv/east, shop.jar /srv/west, false",
    "/opt/tomcat1/boot.jar /, /opt/tomcat2/boot.jar /, false",
  })
  void aNewVersionFindsItsFileAndAnotherServerDoesNot(String one, String other, boolean same) {
    assertThat(path(one, Map.of()).equals(path(other, Map.of()))).isEqualTo(same);
  }

  @Test
  void eachConfigHasItsOwnFile() {
    Properties system = system("shop.jar /srv");
    assertThat(StatePath.of(Map.of(), system, Path.of("/etc/a.json")))
        .isNotEqualTo(StatePath.of(Map.of(), system, Path.of("/etc/b.json")));
  }

  @ParameterizedTest
  @CsvSource({
    "WEIR_STATE_DIR, /data, /data",
    "WEIR_STATE_DIR, '', /home/shop/.local/state/weir",
    "STATE_DIRECTORY, /var/lib/a:/var/lib/b, /var/lib/a/weir",
    "XDG_STATE_HOME, /state, /state/weir",
  })
  void theFolderIsTheChosenOneOrThePlatforms(String variable, String value, Path folder) {
    assertThat(path("shop.jar /srv", Map.of(variable, value))).hasParentRaw(folder);
  }

  private static Path path(String server, Map<String, String> environment) {
    return StatePath.of(environment, system(server), null);
  }

  /** The server is its jar and its working folder. */
  private static Properties system(String server) {
    String[] words = server.split(" ", 2);
    Properties system = new Properties();
    system.putAll(Map.of("os.name", "Linux", "user.home", "/home/shop", "user.dir", words[1]));
    system.putAll(Map.of("java.class.path", words[0], "sun.java.command", words[0] + " --fast"));
    return system;
  }
}
