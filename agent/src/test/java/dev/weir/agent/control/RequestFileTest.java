package dev.weir.agent.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestFileTest {
  private static final Request REQUEST = new Request(Request.Verb.UNLOCK, "203.0.113.7");

  @TempDir Path folder;
  private final List<Request> served = new ArrayList<>();

  /** Windows could do neither to a file that the JVM has open. */
  @Test
  void isRenamedBeforeItIsAnsweredAndDeletedOnlyAfterwards() throws IOException {
    try (RequestFile file = new RequestFile(folder, REQUEST)) {
      RequestFile.answer(
          file.path(), request -> Reply.done(ControlFolders.list(folder).toString()));

      assertThat(file.reply()).isEqualTo(Reply.done("[" + file.path() + ".claimed]"));
      assertThat(folder).isEmptyDirectory();
    }
  }

  @Test
  void isCarriedOutOnceAndNeverAfterItWasTakenBack() throws IOException {
    RequestFile withdrawn = new RequestFile(folder, REQUEST);
    withdrawn.close();
    try (RequestFile file = new RequestFile(folder, REQUEST)) {
      for (Path path : List.of(withdrawn.path(), file.path(), file.path())) {
        RequestFile.answer(path, request -> Reply.done("" + served.add(request)));
      }
    }

    assertThat(served).containsExactly(REQUEST);
    assertThat(folder).isEmptyDirectory();
  }
}
