package dev.weir.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code logins}.
 *
 * @param name its route as it was written
 * @param account the name of a field, as is {@code credential}
 * @param right an expression over the response, as is {@code wrong}
 */
public record LoginConfig(
    String name,
    Route route,
    @Nullable String account,
    @Nullable String credential,
    boolean code,
    Text right,
    @Nullable Text wrong,
    String limit,
    String scope) {
  public List<Text> conditions() {
    return wrong == null ? List.of(right) : List.of(right, wrong);
  }

  public boolean hasFields() {
    return account != null || credential != null;
  }

  public boolean isBasic() {
    return !hasFields() && !code;
  }

  /** Whether it counts for the user whom the server has authenticated. */
  public boolean isForUser() {
    return code && account == null;
  }
}
