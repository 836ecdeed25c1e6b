/** The command line: {@code java -jar weir-agent.jar}. */
@NullMarked
package dev.weir.agent.cli;

import org.jspecify.annotations.NullMarked;
