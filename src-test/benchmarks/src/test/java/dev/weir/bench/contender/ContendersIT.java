package dev.weir.bench.contender;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every contender admits and refuses as its jobs demand, and an unwoven host is found out. */
class ContendersIT {
  private static final Rules RULES = Rules.strict(Rules.DEFAULT_CAP);

  @ParameterizedTest
  @CsvSource({
    "WEIR, IPV4_TEXT_WITH_PORT",
    "WEIR, IPV6_SOCKET",
    "WEIR, PROXIED",
    "WEIR_OFF, IPV4_TEXT",
    "SENTINEL, PROXIED"
  })
  void doesItsJobsInItsOwnJvm(Contender contender, Form form) {
    Exit exit =
        Jvm.launching("-cp", System.getProperty("java.class.path"), Fork.class.getName())
            .options(contender.jvmOptions(form, RULES).toArray(String[]::new))
            .args(contender.name(), form.name())
            .run();

    assertThat(exit.code()).as(exit.output()).isZero();
    assertThatCode(() -> contender.requireSound(exit.output())).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @EnumSource
  void librariesDoTheirJobsWithEveryFormOfAddress(Form form) {
    assertThatCode(() -> Fork.prove(Contender.BUCKET4J, form)).doesNotThrowAnyException();
    assertThatCode(() -> Fork.prove(Contender.RESILIENCE4J, form)).doesNotThrowAnyException();
    assertThatCode(() -> Fork.prove(Contender.BULKHEAD, form)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @EnumSource(names = {"IPV4_TEXT", "IPV6_TEXT", "PROXIED"})
  void theGuardFromLibrariesDoesItsJobAndBoundsParallelGuesses(Form form) {
    assertThatCode(() -> Fork.prove(Contender.LIBRARIES, form)).doesNotThrowAnyException();

    Guard guard = Contender.LIBRARIES.guard(form, RULES);
    Callers callers = new Callers(form, 0);
    Request owner = callers.rightSignIn(0);
    guard.signIn(owner);
    IntFunction<Request> botnet = i -> callers.wrongSignIn(i + 1).guessing(owner.account(), "" + i);
    IntFunction<Request> housemate = i -> owner.guessing(owner.account(), "" + i);
    assertThat(Overlap.admitted(50, botnet, guard::signIn)).isEqualTo(Rules.MAX_ATTEMPTS);
    assertThat(Overlap.admitted(50, housemate, guard::signIn)).isEqualTo(Rules.MAX_ATTEMPTS);
  }

  @Test
  void theFloorDoesItsJobs() {
    assertThatCode(() -> Fork.prove(Contender.FLOOR, Form.IPV4_TEXT)).doesNotThrowAnyException();
  }

  @Test
  void anUnwovenHostDoesNotPassForWeir() {
    assertThatThrownBy(() -> Fork.prove(Contender.WEIR, Form.IPV4_TEXT))
        .hasMessageContaining("wrong logins");
    assertThatThrownBy(() -> Contender.WEIR_OFF.requireSound(""))
        .hasMessageContaining("did not weave");
  }

  static final class Fork {
    public static void main(String[] args) {
      prove(Contender.valueOf(args[0]), Form.valueOf(args[1]));
    }

    static void prove(Contender contender, Form form) {
      Proof.check(contender, contender.guard(form, RULES), form, RULES);
    }
  }
}
