package dev.weir.e2e.flood.host;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/** Is deployed in a loader of its own, and hands Weir its objects in every way that there is. */
public final class Application implements IntFunction<Boolean> {
  private static final int TRIES = 15;

  private static final class OwnRequest extends Request {
    OwnRequest(String peer) {
      super(peer);
    }
  }

  private static final class OwnException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Tells whether each kind of gate let just ten guesses through. */
  @Override
  public Boolean apply(int deployment) {
    String network = "10." + (deployment >> 8) + "." + (deployment & 255) + ".";
    Container.beginLogin(new OwnRequest(network + 1));
    Container.openSession(this);
    Container.restart(this::restart);
    Container.restart(this::restart);
    Container.serve(new OwnRequest(network + 2), Application::failToCheck);
    return guessHere(network + 3) == 10
        & guessInContainer(network + 4) == 10
        & guessLater(network + 5) == 10;
  }

  private void restart() {}

  private static void failToCheck() {
    try {
      Container.check(
          () -> {
            throw new OwnException();
          });
    } catch (OwnException expected) {
      // Weir has judged it.
    }
  }

  private int guessHere(String peer) {
    for (int checked = 0; checked < TRIES; checked++) {
      try {
        login(new OwnRequest(peer), "guess");
      } catch (OwnException refused) {
        return checked;
      }
    }
    return TRIES;
  }

  private boolean login(OwnRequest request, String password) {
    return password.isEmpty();
  }

  private static int guessInContainer(String peer) {
    List<Boolean> answers = new ArrayList<>();
    for (int i = 0; i < TRIES; i++) {
      Container.serve(new OwnRequest(peer), () -> answers.add(Container.check(() -> false)));
    }
    return countChecked(answers);
  }

  /** The last five are postponed, and so start Weir's threads from this class's code. */
  private static int guessLater(String peer) {
    CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    List<CompletableFuture<Boolean>> answers = new ArrayList<>();
    for (int i = 0; i < TRIES; i++) {
      answers.add(Container.checkLater(new OwnRequest(peer).answeredBy(outcome)));
    }
    outcome.complete(false);
    Container.checkLater(new OwnRequest(peer + "0").answeredBy(new CompletableFuture<>()));
    return countChecked(answers.stream().map(CompletableFuture::join).toList());
  }

  private static int countChecked(List<Boolean> answers) {
    return (int) answers.stream().filter(Boolean.FALSE::equals).count();
  }
}
