/** Finds the methods that bindings name, and weaves a layer into them for each binding. */
@NullMarked
package dev.weir.agent.weave;

import org.jspecify.annotations.NullMarked;
