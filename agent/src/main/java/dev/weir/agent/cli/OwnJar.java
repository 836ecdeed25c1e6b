package dev.weir.agent.cli;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.jar.JarFile;
import picocli.CommandLine.IVersionProvider;

/** The jar that this command runs from, under whatever name. */
final class OwnJar implements IVersionProvider {
  static File file() {
    return new File(
        URI.create(OwnJar.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  @Override
  public String[] getVersion() throws IOException {
    try (JarFile jar = new JarFile(file())) {
      return new String[] {
        "Weir " + jar.getManifest().getMainAttributes().getValue("Implementation-Version")
      };
    }
  }
}
