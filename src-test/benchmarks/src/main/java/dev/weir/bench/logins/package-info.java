/** What guarding a login by its route costs a server. */
@NullMarked
package dev.weir.bench.logins;

import org.jspecify.annotations.NullMarked;
