package dev.weir.agent.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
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
    "shop.jar /srv/shop/2027-01-01, shop.jar /srv/shop/20270102, true",
    "shop.jar /srv/shop/v41, shop.jar /srv/shop/v42, true",
    "shop.jar /srv/tenants/1001, shop.jar /srv/tenants/1002, false",
    "shop.jar /srv/1000001/releases/1, shop.jar /srv/1000002/releases/1, false",
    "shop-1.2.0.jar /srv, blog-1.2.0.jar /srv, false",
    "shop.jar /srv/east, shop.jar /srv/west, false",
    "/opt/tomcat1/boot.jar /, /opt/tomcat2/boot.jar /, false",
  })
  void aNewVersionFindsItsFileAndAnotherServerDoesNot(String one, String other, boolean same) {
    assertThat(path(one, Map.of()).equals(path(other, Map.of()))).isEqualTo(same);
  }

  /** A word that starts with -D is a property, and one in capitals a variable. */
  @ParameterizedTest
  @CsvSource({
    "--spring.profiles.active=prod, --spring.profiles.active=staging, false",
    "--debug, --spring.profiles.active=staging, false",
    "--port 8080, --port 8081, false",
    "server east.yml, server west.yml, false",
    "-Dcatalina.base=/srv/a, -Dcatalina.base=/srv/b, false",
    "-Djetty.base=/srv/1001, -Djetty.base=/srv/1002, false",
    "-Dquarkus.profile=prod, -Dquarkus.profile=test, false",
    "SPRING_PROFILES_ACTIVE=prod, SPRING_PROFILES_ACTIVE=staging, false",
    "-Dcatalina.home=/opt/tomcat-10.1.2, -Dcatalina.home=/opt/tomcat-11.0.0, true",
    "-Djava.home=/jdk17 -Dweir.mode=shadow, -Djava.home=/jdk21, true",
    "--port=1 --env=a, --env=a --port=1, true",
    "--password one --logging.level.root=info, --password two -Dapp.pool=9, true",
    "JAVA_OPTS=-Xmx1g HOSTNAME=a DB_PORT=1, JAVA_OPTS=-Xmx2g HOSTNAME=b DB_PORT=2, true",
  })
  void instancesOfOneProgramHaveAFileEachAndTuningChangesNone(
      String one, String other, boolean same) {
    assertThat(startedWith(one).name().equals(startedWith(other).name())).isEqualTo(same);
    assertThat(startedWith(one).formerName()).isEqualTo(startedWith(other).formerName());
  }

  private static StatePath startedWith(String settings) {
    Properties system = system("shop.jar /srv");
    Map<String, String> environment = new HashMap<>();
    StringBuilder command = new StringBuilder("shop.jar");
    for (String word : settings.split(" ", -1)) {
      String[] pair = word.split("=", 2);
      if (word.startsWith("-D")) {
        system.setProperty(pair[0].substring(2), pair[1]);
      } else if (Character.isUpperCase(word.charAt(0))) {
        environment.put(pair[0], pair[1]);
      } else {
        command.append(' ').append(word);
      }
    }
    system.setProperty("sun.java.command", command.toString());
    return StatePath.of(environment, system, null);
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
    "XDG_STATE_HOME, state, /home/shop/.local/state/weir",
  })
  void theFolderIsTheChosenOneOrThePlatforms(String variable, String value, Path folder) {
    assertThat(path("shop.jar /srv", Map.of(variable, value))).hasParentRaw(folder);
  }

  private static Path path(String server, Map<String, String> environment) {
    StatePath path = StatePath.of(environment, system(server), null);
    return path.resolve(path.name());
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
