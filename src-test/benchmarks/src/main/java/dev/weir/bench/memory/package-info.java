/** The heap that a tracked caller keeps. */
@NullMarked
package dev.weir.bench.memory;

import org.jspecify.annotations.NullMarked;
