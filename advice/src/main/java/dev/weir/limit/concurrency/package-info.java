/** Concurrency limits, which admit so many calls at once for each key. */
@NullMarked
package dev.weir.limit.concurrency;

import org.jspecify.annotations.NullMarked;
