package dev.weir.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigReader;
import dev.weir.config.Text;
import dev.weir.http.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackTermsTest {
  @ParameterizedTest
  @CsvSource({"up && * 1, 'wrong: column 7:'", "broken, 'with its defined names written out'"})
  void aSyntaxErrorIsPlacedInWhatWasWritten(String wrong, String message, @TempDir Path folder)
      throws IOException {
    String config =
        """
        { define: { up: '$0.isUp()', broken: '1 +' },
          bindings: [{ method: 'a.B#c', limit: 'auth', address: '$0', wrong: '%s' }] }
        """;
    Path file = Files.writeString(folder.resolve("weir.json"), config.formatted(wrong));

    assertThatThrownBy(() -> ConfigReader.read(file).bindings().forEach(ParsedBinding::new))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "servlet",
        "tomcat",
        "jetty",
        "jetty9",
        "undertow",
        "webflux",
        "vertx",
        "micronaut",
        "helidon",
        "jdk"
      })
  void everyTermIsAnExpressionWhoseNamesAreRemembered(String stack, @TempDir Path folder)
      throws IOException {
    boolean isReactive = stack.equals("webflux");
    String config =
        """
        { bindings: [{ method: 'a.B#c', limit: 'auth', stack: '%s', request: '$0.request()',
            when: 'http.request != null && http.response != null', wrong: 'http.method == http.path',
            account: '%s', credential: 'http.header("X-Key")', refuse: 'http.retryAfter; %s' }] }
        """
            .formatted(
                stack,
                isReactive ? "null" : "http.user",
                isReactive || stack.equals("micronaut") ? "http.refuse" : "http.refuse; return");
    List<BindingConfig> all =
        ConfigReader.read(Files.writeString(folder.resolve("weir.json"), config)).bindings();
    List<String> remembered = new ArrayList<>(List.of(Traffic.NAME));
    all.forEach(binding -> remembered.addAll(binding.remember().keySet()));
    BindingConfig own = all.get(all.size() - 1);

    assertThat(own.expressions().values().stream().map(text -> Expression.parse(text.value())))
        .hasSize(7)
        .flatExtracting(Expression::names)
        .filteredOn(name -> name.matches("\\$\\D.*"))
        .isSubsetOf(remembered);
    assertThat(all.stream().flatMap(binding -> binding.expressions().values().stream()))
        .flatExtracting(
            text ->
                Pattern.compile("\\$[a-z]\\w+")
                    .matcher(text.value())
                    .results()
                    .map(MatchResult::group)
                    .toList())
        .isSubsetOf(remembered);
    assertThat(Expression.parseStatements(own.refuse().stream().map(Text::value).toList()).names())
        .contains("error");
  }
}
