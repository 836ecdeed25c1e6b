/**
 * What happens to an HTTP request, on any stack.
 *
 * <p>A stack's file says which of its methods is which step, and how to read or write one thing.
 * Each call of such a method is a {@link dev.weir.http.HostCall}. {@link dev.weir.http.Traffic}
 * opens an {@link dev.weir.http.Exchange} for a request that something covers, and that leads its
 * {@link dev.weir.http.Feature}s from the arrival to the end.
 */
@NullMarked
package dev.weir.http;

import org.jspecify.annotations.NullMarked;
