/** Real servers under wrk, with and without Weir. */
@NullMarked
package dev.weir.bench.load;

import org.jspecify.annotations.NullMarked;
