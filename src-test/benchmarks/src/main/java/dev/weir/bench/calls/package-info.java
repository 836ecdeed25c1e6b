/** The time and allocation of one call, measured with JMH. */
@NullMarked
package dev.weir.bench.calls;

import org.jspecify.annotations.NullMarked;
