package dev.weir.expression;

import java.util.List;
import java.util.Map;

/**
 * What the names in an expression mean when it is checked without running.
 *
 * @param variables the declared type of each name; {@code Object} where it is unknown
 * @param spansVersions as in {@link Scope}
 */
public record StaticScope(
    Class<?> host, List<String> imports, Map<String, Class<?>> variables, boolean spansVersions) {}
