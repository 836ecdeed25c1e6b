package dev.weir.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads copies of a host's classes, for reflection alone. The host's own would then be loaded
 * early: out of sight of an agent that starts later, and past changing for some.
 */
public class CopyLoader extends ClassLoader {
  private final ClassLoader original;

  protected CopyLoader(ClassLoader original) {
    super(ClassLoader.getPlatformClassLoader());
    this.original = original;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    return original.getResourceAsStream(name);
  }
}
