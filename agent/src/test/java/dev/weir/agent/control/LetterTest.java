package dev.weir.agent.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LetterTest {
  private static final Request REQUEST = new Request(Request.Verb.UNLOCK, "203.0.113.7");

  @TempDir Path folder;
  private final List<Request> served = new ArrayList<>();

  /** Windows could do neither to a file that the JVM has open. */
  @Test
  void isRenamedBeforeItIsAnsweredAndDeletedOnlyAfterwards() throws IOException {
    try (Letter letter = new Letter(folder, REQUEST)) {
      Letter.answer(letter.path(), request -> Reply.done(Mailboxes.list(folder).toString()));

      assertThat(letter.awaitReply(Duration.ZERO))
          .isEqualTo(Reply.done("[" + letter.path() + ".claimed]"));
      assertThat(folder).isEmptyDirectory();
    }
  }

  @Test
  void isCarriedOutOnceAndNeverAfterItWasTakenBack() throws IOException {
    Letter withdrawn = new Letter(folder, REQUEST);
    withdrawn.close();
    try (Letter letter = new Letter(folder, REQUEST)) {
      for (Path path : List.of(withdrawn.path(), letter.path(), letter.path())) {
        Letter.answer(path, request -> Reply.done("" + served.add(request)));
      }
    }

    assertThat(served).containsExactly(REQUEST);
    assertThat(folder).isEmptyDirectory();
  }
}
