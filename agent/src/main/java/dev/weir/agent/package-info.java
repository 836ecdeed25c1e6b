/** Starts Weir in a JVM and keeps it running. */
@NullMarked
package dev.weir.agent;

import org.jspecify.annotations.NullMarked;
