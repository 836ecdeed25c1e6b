/** Budgets, which admit so many calls for each key in a window of time. */
@NullMarked
package dev.weir.limit.budget;

import org.jspecify.annotations.NullMarked;
