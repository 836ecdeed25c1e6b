/**
 * What Weir must do in one way on Java 8 and in another on later versions. The build checks every
 * other package against Java 8's library; here, each newer call needs a test of the version.
 */
@NullMarked
package dev.weir.jdk;

import org.jspecify.annotations.NullMarked;
