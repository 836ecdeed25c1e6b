/** Finds named fields in a request's query, form or JSON. */
@NullMarked
package dev.weir.http.fields;

import org.jspecify.annotations.NullMarked;
