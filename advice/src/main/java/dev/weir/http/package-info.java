/**
 * Puts the requests of every HTTP stack to the limits that have routes. What a stack calls the
 * parts of a request, and the methods at which it is met, are in that stack's file.
 */
@NullMarked
package dev.weir.http;

import org.jspecify.annotations.NullMarked;
