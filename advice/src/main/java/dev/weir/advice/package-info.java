/** The code that Byte Buddy copies into a host's methods. */
@NullMarked
package dev.weir.advice;

import org.jspecify.annotations.NullMarked;
