/** Starts real JVMs under the packaged agent and talks to them, for every test that forks. */
@NullMarked
package dev.weir.harness;

import org.jspecify.annotations.NullMarked;
