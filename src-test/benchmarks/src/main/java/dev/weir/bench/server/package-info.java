/** The real servers that are measured, on 127.0.0.1. */
@NullMarked
package dev.weir.bench.server;

import org.jspecify.annotations.NullMarked;
