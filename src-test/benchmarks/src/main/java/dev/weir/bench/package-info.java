/** The command that runs the benchmark suites. */
@NullMarked
package dev.weir.bench;

import org.jspecify.annotations.NullMarked;
