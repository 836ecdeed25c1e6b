/** The configured limits: their modes, exemptions, errors, counters and log lines. */
@NullMarked
package dev.weir.policy;

import org.jspecify.annotations.NullMarked;
