/** The expression language of bindings, parsed once and linked to method handles. */
@NullMarked
package dev.weir.expression;

import org.jspecify.annotations.NullMarked;
