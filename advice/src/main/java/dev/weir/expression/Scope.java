package dev.weir.expression;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the names in an expression mean when it is linked.
 *
 * @param host the woven class, whose loader finds class names
 * @param imports class names
 * @param parameters the parameters of the linked handle, in order
 * @param ambient values read at each use; a parameter of the same name wins
 * @param spansVersions whether {@code instanceof} may name any class that the host lacks. Otherwise
 *     it needs its package, since a forgotten import would make a test that never holds.
 * @param opener opens a class's package to Weir. Classes that outlive the host may keep it, so it
 *     must not refer to the host.
 */
public record Scope(
    Class<?> host,
    List<String> imports,
    List<Variable> parameters,
    Map<String, Supplier<@Nullable Object>> ambient,
    boolean spansVersions,
    Consumer<Class<?>> opener) {}
