/** Weir and its peers, doing the same jobs from the same requests. */
@NullMarked
package dev.weir.bench.contender;

import org.jspecify.annotations.NullMarked;
