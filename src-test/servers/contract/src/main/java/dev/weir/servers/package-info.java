/** What the preset of every off-the-shelf server must do, and the parts to test that with. */
@NullMarked
package dev.weir.servers;

import org.jspecify.annotations.NullMarked;
