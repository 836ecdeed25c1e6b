package com.example.common;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.CompletableFuture.runAsync;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.springframework.context.annotation.Bean;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.crypto.password.NoOpPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The application's users, in a store that a test can watch, slow down and break. */
@RestController
public class UserStore {
  private static final String DISABLED_USER = "carol";
  private static final Pattern USERS = Pattern.compile("alice|bob|carol|admin|user\\d+");

  private final AtomicInteger checks = new AtomicInteger();
  private String state = "up";
  private CompletableFuture<Void> stateChange = new CompletableFuture<>();

  /** Passwords are plain text, since hashing would take most of a test's time. */
  @Bean
  @SuppressWarnings("deprecation")
  static PasswordEncoder passwordEncoder() {
    return NoOpPasswordEncoder.getInstance();
  }

  /** The lookup of a blocking application. */
  public UserDetails load(String name) {
    return find(name).join().orElseThrow(() -> new UsernameNotFoundException(name));
  }

  /** A user is also found as {@code NAME@example.org}. */
  public CompletableFuture<Optional<UserDetails>> find(String typed) {
    String name = typed.replace("@example.org", "");
    return answer()
        .thenApply(
            ready ->
                Optional.of(name)
                    .filter(USERS.asMatchPredicate())
                    .map(User::withUsername)
                    .map(user -> user.password(name + "-password").roles("USER"))
                    .map(user -> user.disabled(name.equals(DISABLED_USER)).build()));
  }

  synchronized CompletableFuture<Void> answer() {
    checks.incrementAndGet();
    return switch (state) {
      case "down" -> failedFuture(new IllegalStateException("the user store is down"));
      case "slow" -> runAsync(() -> {}, delayedExecutor(100, MILLISECONDS));
      case "held" -> stateChange;
      default -> completedFuture(null);
    };
  }

  @GetMapping("/probe/checks")
  String checks() {
    return checks.toString();
  }

  @PostMapping("/probe/store/{next}")
  synchronized void change(@PathVariable String next) {
    state = next;
    stateChange.completeAsync(() -> null);
    stateChange = new CompletableFuture<>();
  }
}
