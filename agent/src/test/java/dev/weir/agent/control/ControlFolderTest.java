package dev.weir.agent.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.helpers.NOPLogger;

class ControlFolderTest {
  private static final String NAME = "1" + RequestFile.SUFFIX;
  private static final String TEXT = "UNLOCK_ALL\n";

  @TempDir Path parent;
  @TempDir Path elsewhere;
  private final List<Request> served = new ArrayList<>();
  private ControlFolder controlFolder;

  @BeforeEach
  void create() {
    controlFolder = new ControlFolder(7, List.of(parent), NOPLogger.NOP_LOGGER);
  }

  @Test
  void linkInPlaceOfTheFolderIsNeitherServedNorEmptied() throws IOException {
    Path folder = open();
    Path file = Files.writeString(elsewhere.resolve(NAME), TEXT);
    Files.delete(folder);
    Files.createSymbolicLink(folder, elsewhere);

    assertThat(open()).isNotEqualTo(folder);
    controlFolder.close();
    assertThat(served).isEmpty();
    assertThat(file).hasContent(TEXT);
  }

  @Test
  void anotherUsersFolderIsNotServed() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can give a folder away");
    Path folder = open();
    Files.setAttribute(folder, "unix:uid", 65_534);
    Files.writeString(folder.resolve(NAME), TEXT);

    assertThat(open()).isNotEqualTo(folder);
    assertThat(served).isEmpty();
  }

  @Test
  void onlyARequestThatIsAPlainFileIsAnswered() throws IOException {
    Path folder = open();
    Path target = Files.writeString(elsewhere.resolve("target"), TEXT);
    Files.createSymbolicLink(folder.resolve("link" + RequestFile.SUFFIX), target);
    Files.writeString(folder.resolve(NAME), "DETACH\n");
    open();

    assertThat(served).containsExactly(new Request(Request.Verb.DETACH, ""));
    assertThat(target).hasContent(TEXT);
  }

  @Test
  void openingRemovesTheFolderOfAnEarlierProcessWithThisPid() throws IOException {
    Path live = ControlFolders.create(parent, 1);
    Path dead =
        Files.createDirectory(parent.resolve("weir-" + ProcessHandle.current().pid() + "-1-a"));
    controlFolder.serve(this::answer);

    assertThat(dead).doesNotExist();
    assertThat(live).exists();
  }

  private Path open() {
    controlFolder.serve(this::answer);
    return ControlFolders.sweep(List.of(parent), null).get(0).folder();
  }

  private Reply answer(Request request) {
    served.add(request);
    return Reply.done("");
  }
}
