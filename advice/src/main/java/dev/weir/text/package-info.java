/** Reads strings faster than their own methods do. */
@NullMarked
package dev.weir.text;

import org.jspecify.annotations.NullMarked;
