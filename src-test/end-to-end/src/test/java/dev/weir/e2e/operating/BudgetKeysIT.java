package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.e2e.demo.Repeat;
import dev.weir.harness.Exit;
import dev.weir.harness.Http;
import org.junit.jupiter.api.Test;

class BudgetKeysIT {
  private static final String FIRST = "call 203.0.113.7 X-Api-Key s3cret-one";
  private static final String SECOND = "call 203.0.113.7 X-Api-Key s3cret-two";
  private static final String KEYLESS = "call 203.0.113.7";

  private final Operator operator =
      new Operator()
          .save(
              SmallHost.config(
                  "metrics: { port: 0 }, limits: { partners: { kind: 'budget',"
                      + " per: ['header:X-Api-Key'], maxCalls: 1, windowMs: 600000 } }",
                  "{ method: 'app.Host#call', limit: 'partners', address: '$0', header: '$1.get(name)' }"));

  @Test
  void statusListsTheKeysRefusedMostAndUnlockFreesOneWithoutShowingItsValue() {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      Repeat.times(3, () -> host.ask(FIRST));
      Repeat.times(5, () -> host.ask(SECOND));
      Repeat.times(2, () -> host.ask(KEYLESS));
      String text = operator.run("status").out();
      assertThat(text)
          .containsPattern(
              "REFUSED MOST.*\nX-Api-Key=\\(hidden\\) +partners +4 +key:.*\n.* 2 .*\n"
                  + "address=203.0.113.7 +partners +1 ");

      Exit byValue = operator.run("unlock", "s3cret-one").requireSuccess();
      assertThat(host.ask(FIRST)).isEqualTo("in");
      assertThat(host.ask(SECOND)).isEqualTo("refused");
      operator.run("unlock", operator.status().at("/refusedMost/0/id").asText()).requireSuccess();
      assertThat(host.ask(SECOND)).isEqualTo("in");
      operator.run("unlock", "203.0.113.7").requireSuccess();
      assertThat(host.ask(KEYLESS)).isEqualTo("in");
      assertThat(host.ask(FIRST)).isEqualTo("refused");
      operator.run("unlock", "--all", "--budgets").requireSuccess();
      assertThat(host.ask(FIRST)).isEqualTo("in");
      Exit unknown = operator.run("unlock", "s3cret-three");
      assertThat(unknown.code()).isEqualTo(2);

      String metrics = Http.at(host.metricsPort()).get("/metrics").body();
      assertThat(text + byValue.output() + unknown.output() + metrics + host.exit().err())
          .contains("unlocked the key in partners")
          .doesNotContain("s3cret");
    }
  }
}
