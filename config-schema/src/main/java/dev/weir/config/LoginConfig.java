package dev.weir.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code logins}.
 *
 * @param name its route as it was written
 * @param account the values that together name the account
 * @param when an expression over the request
 * @param reads all values that it reads, those of {@code when} included
 * @param right an expression over the response, as is {@code wrong}
 */
public record LoginConfig(
    String name,
    Route route,
    List<Value> account,
    @Nullable Value credential,
    boolean code,
    @Nullable Text when,
    List<Value> reads,
    Text right,
    @Nullable Text wrong,
    String limit,
    String scope) {
  /** Those over the response. */
  public List<Text> conditions() {
    return wrong == null ? List.of(right) : List.of(right, wrong);
  }

  public List<String> fields() {
    return reads.stream().filter(it -> it.kind() == Value.Kind.FIELD).map(Value::name).toList();
  }

  public boolean isBasic() {
    return account.isEmpty() && credential == null && !code;
  }

  /** Whether it counts for the user whom the server has authenticated. */
  public boolean isForUser() {
    return account.isEmpty() && !isBasic();
  }

  /** Whether it is decided only once the server has authenticated the request. */
  public boolean isLate() {
    return isForUser() || reads.stream().anyMatch(Value::isLate);
  }
}
