/**
 * What all kinds of limit share. Each kind is a package of plain classes with an injected clock,
 * and all times are nanoseconds.
 */
@NullMarked
package dev.weir.limit;

import org.jspecify.annotations.NullMarked;
