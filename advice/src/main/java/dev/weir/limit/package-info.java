/** The three kinds of limit as plain classes with an injected clock. All times are nanoseconds. */
@NullMarked
package dev.weir.limit;

import org.jspecify.annotations.NullMarked;
