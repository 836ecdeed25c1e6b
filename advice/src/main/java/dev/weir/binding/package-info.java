/**
 * What runs inside a woven call: each binding is one layer that reads the call and asks its limit.
 */
@NullMarked
package dev.weir.binding;

import org.jspecify.annotations.NullMarked;
