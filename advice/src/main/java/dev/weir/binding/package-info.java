/** What runs inside a woven call: each binding is a layer that reads it and asks its limit. */
@NullMarked
package dev.weir.binding;

import org.jspecify.annotations.NullMarked;
