package dev.weir.limit;

import org.openjdk.jol.info.GraphStats;

/** The tests' only way to JOL, which reads its settings once, at its first use. */
public final class Heap {
  static {
    // Without it, JOL cannot read the fields of records and lambdas.
    System.setProperty("jol.magicFieldOffset", "true");
    System.setProperty("jol.skipHotspotSAAttach", "true");
    System.setProperty("jol.skipDynamicAttach", "true");
  }

  private Heap() {}

  /** The bytes of an object and of all that it reaches. */
  public static long sizeOf(Object root) {
    return GraphStats.parseInstance(root).totalSize();
  }
}
