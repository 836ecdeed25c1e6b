/** Measures what sharing through Redis costs, and how soon a lockout reaches other replicas. */
@NullMarked
package dev.weir.clusterbenchmark;

import org.jspecify.annotations.NullMarked;
