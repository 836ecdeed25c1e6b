package dev.weir.policy;

import dev.weir.limit.budget.Quota;

/**
 * What one key has used of a budget, for an operator.
 *
 * @param id by which the key can be unlocked
 * @param source of its number, such as "plan pro"; empty if the budget has only one
 */
public record Usage(String id, String source, Quota quota) {}
