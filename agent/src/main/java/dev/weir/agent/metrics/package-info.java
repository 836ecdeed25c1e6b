/** The status as JMX attributes and Prometheus metrics. */
@NullMarked
package dev.weir.agent.metrics;

import org.jspecify.annotations.NullMarked;
