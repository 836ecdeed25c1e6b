/** Finds what covers an HTTP request by its method and path. */
@NullMarked
package dev.weir.route;

import org.jspecify.annotations.NullMarked;
