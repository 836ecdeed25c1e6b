/** The time that an agent adds to the start of a JVM. */
@NullMarked
package dev.weir.bench.startup;

import org.jspecify.annotations.NullMarked;
