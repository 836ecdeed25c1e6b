/** Decides who a caller is, from the socket's peer, forwarding headers and the browser origin. */
@NullMarked
package dev.weir.caller;

import org.jspecify.annotations.NullMarked;
