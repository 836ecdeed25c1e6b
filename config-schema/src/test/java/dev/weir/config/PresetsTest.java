package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PresetsTest extends ConfigFixture {
  @ParameterizedTest
  @MethodSource("dev.weir.config.Presets#names")
  void eachPresetIsEnoughForAFile(String name) {
    assertThat(read("{ presets: ['" + name + "'] }").bindings())
        .allMatch(binding -> name.equals(binding.preset()) || binding.isOfStack())
        .anyMatch(binding -> LimitConfig.AUTH.equals(binding.limit()));
  }

  @Test
  void allPresetsGoTogether() {
    assertThat(read("{ presets: ['" + String.join("', '", Presets.names()) + "'] }").presets())
        .isEqualTo(Presets.names());
  }

  @Test
  void aPresetComesOnceAndBeforeTheUsersBindings() {
    WeirConfig config =
        read(
            """
            { imports: ['a.Mine'], bindings: [{ method: 'a.B#c', limit: 'restart' }],
              presets: [' Tomcat ', 'tomcat'] }
            """);
    List<BindingConfig> bindings = config.bindings();
    int last = bindings.size() - 1;

    assertThat(config.presets()).containsExactly("tomcat");
    assertThat(bindings.subList(0, last))
        .map(binding -> binding.method().toString())
        .containsExactlyElementsOf(
            read("{ presets: ['tomcat'] }").bindings().stream()
                .map(binding -> binding.method().toString())
                .toList());
    assertThat(bindings.get(last).preset()).isNull();
    assertThat(bindings.get(last).imports()).containsExactly("a.Mine");
  }

  @Test
  void oneWordStandsForAListInAnyLetterCase() {
    assertThat(read("{ presets: 'Tomcat' }").presets()).containsExactly("tomcat");
    assertThat(read("{ presets: 'Auto' }").autoPresets()).isTrue();
  }

  @Test
  void anUnknownPresetGetsANearMiss() {
    assertThatThrownBy(() -> read("{ presets: ['vert.x'] }"))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("Did you mean \"vertx\"?");
  }
}
