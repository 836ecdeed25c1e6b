/** A guided tour that runs the demo gateway under Weir and meets each limit as a client. */
@NullMarked
package dev.weir.demo.tour;

import org.jspecify.annotations.NullMarked;
