/**
 * Guards the logins that a config names by their routes.
 *
 * <p>{@link dev.weir.login.Logins} opens a {@link dev.weir.login.LoginRequest} when one arrives.
 * Its stack's hooks hold the body, put it back for the application, and copy the response's start.
 * An ordinary gate admits the attempt in between, and the response gives its verdict. The hooks and
 * gates are in the files of {@code logins/}, whose expressions call this package's public members.
 */
@NullMarked
package dev.weir.login;

import org.jspecify.annotations.NullMarked;
