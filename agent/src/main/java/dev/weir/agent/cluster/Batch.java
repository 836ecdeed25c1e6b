package dev.weir.agent.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events of one stream entry. A replica numbers its batches upwards, and repeats the number
 * when it sends one again.
 *
 * @param events null where one could not be read
 */
record Batch(String replica, long number, List<@Nullable Event> events) {}
