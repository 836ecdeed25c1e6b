/** What users write: the config file's records, its reader and the presets. */
@NullMarked
package dev.weir.config;

import org.jspecify.annotations.NullMarked;
