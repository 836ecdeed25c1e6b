/** The step of the build that makes the Java 8 copy of Weir's classes. It is not in the jar. */
@NullMarked
package dev.weir.backport.convert;

import org.jspecify.annotations.NullMarked;
