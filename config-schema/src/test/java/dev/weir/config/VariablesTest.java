package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.config.SchemaKeys.Key;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class VariablesTest extends ConfigFixture {
  @Test
  void fillsInTextNumbersFlagsAndLists() {
    WeirConfig config =
        read(
            """
            { presets: 'auto', mode: '${env:MODE}', guard: '${env:GUARD}',
              metrics: { port: '${env:PORT}' }, allow: ['${env:NONE}'],
              gateway: { trustedProxies: ['10.0.0.1', '${env:PROXIES}'] },
              cluster: { url: 'redis://${env:HOST}:${env:DB_PORT}/2' } }
            """,
            Map.of(
                "MODE",
                "Shadow\n",
                "GUARD",
                "False",
                "PORT",
                " 9464\r\n",
                "NONE",
                "",
                "PROXIES",
                "10.0.0.2, 10.1.0.0/16",
                "HOST",
                "cache",
                "DB_PORT",
                "6380"));

    assertThat(config.mode()).isEqualTo(Mode.SHADOW);
    assertThat(config.guard()).isFalse();
    assertThat(config.metrics().port()).isEqualTo(9464);
    assertThat(config.allow()).isEmpty();
    assertThat(config.trustedProxies())
        .map(Text::value)
        .containsExactly("10.0.0.1", "10.0.0.2", "10.1.0.0/16");
    assertThat(config.cluster().servers()).containsExactly(URI.create("redis://cache:6380/2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          mode: '${env:UNSET}'                 | mode: the environment variable UNSET is not set
          mode: '${env:EMPTY}'                 | mode: the string is empty
          mode: '${env:A'                      | write a variable as ${env:NAME}
          mode: '${env:A:-off}'                | write a variable as ${env:NAME}
          mode: '${env:NESTED}'                | unknown mode "${env:NESTED}". Use one of: off,
          metrics: { port: '${env:A}' }        | from 0 to 65535, not ${env:A}.
          cluster: { url: '${env:URL}' }       | the URL may hold no credentials
          define: { a: "$0 == '${env:A}'" }    | define.a: ${env:NAME} does not work in bindings
          bindings: [{ refuse: ['${env:A}'] }] | refuse[0]: ${env:NAME} does not work in bindings
          logins: [{ when: '${env:A}' }]       | when: ${env:NAME} does not work in bindings
          limits: { a: { cost: '${env:A}' } }  | cost: ${env:NAME} does not work in bindings
          """)
  void saysWhatIsWrong(String keys, String message) {
    Map<String, String> environment =
        Map.of("A", "off", "EMPTY", "", "NESTED", "${env:A}", "URL", "redis://:secret@cache");
    assertThatThrownBy(() -> read("{ " + keys + " }", environment)).hasMessageContaining(message);
  }

  @Test
  void noMessageShowsAValueUnderAnyKey() {
    write("openclaw.json", "{}");
    List<String> messages = new ArrayList<>();
    for (Key key : SchemaKeys.all()) {
      JsonNode config = SchemaKeys.SAMPLE.deepCopy();
      String name = key.pointer().last().getMatchingProperty();
      if (config.at(key.pointer().head()) instanceof ArrayNode list) {
        list.set(Integer.parseInt(name), "${env:V}");
      } else {
        ((ObjectNode) config.at(key.pointer().head())).put(name, "${env:V}");
      }
      for (String value :
          List.of("hunter2 !", "header:hunter2 !", "GET /hunter2/**/{", "hunter2\0")) {
        try {
          read(config.toString(), Map.of("V", value));
        } catch (ConfigException e) {
          messages.add(e.getMessage());
        }
      }
    }
    assertThat(messages).hasSizeGreaterThan(200).noneMatch(text -> text.contains("hunter2"));
  }

  private WeirConfig read(String text, Map<String, String> environment) {
    return ConfigReader.read(write("weir.json", text), new ArrayList<>(), environment);
  }
}
