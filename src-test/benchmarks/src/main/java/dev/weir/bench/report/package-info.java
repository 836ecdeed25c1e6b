/** What the suites share: the command's options, statistics and Markdown. */
@NullMarked
package dev.weir.bench.report;

import org.jspecify.annotations.NullMarked;
