/** The time that an operator waits for a command or a reload while the tables are full. */
@NullMarked
package dev.weir.bench.commands;

import org.jspecify.annotations.NullMarked;
