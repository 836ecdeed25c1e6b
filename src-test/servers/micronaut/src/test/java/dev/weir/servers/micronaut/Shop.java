package dev.weir.servers.micronaut;

import dev.weir.servers.Directory;
import io.micronaut.context.annotation.Requires;
import io.micronaut.core.order.Ordered;
import io.micronaut.http.HttpMethod;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.MediaType;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestFilter;
import io.micronaut.http.annotation.ServerFilter;
import io.micronaut.runtime.Micronaut;
import io.micronaut.security.annotation.Secured;
import io.micronaut.security.authentication.AuthenticationRequest;
import io.micronaut.security.authentication.AuthenticationResponse;
import io.micronaut.security.authentication.Authenticator;
import io.micronaut.security.authentication.UsernamePasswordCredentials;
import io.micronaut.security.authentication.provider.HttpRequestAuthenticationProvider;
import io.micronaut.security.authentication.provider.HttpRequestExecutorAuthenticationProvider;
import io.micronaut.security.rules.SecurityRule;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import javax.naming.NamingException;
import org.mindrot.jbcrypt.BCrypt;
import reactor.core.publisher.Mono;

/** A Micronaut application whose users are in LDAP. A setting picks its kind of provider. */
@Controller
public class Shop {
  @Inject Authenticator<HttpRequest<?>> authenticator;

  public static void main(String[] args) {
    Micronaut.run(Shop.class, args);
    System.out.println("listening");
  }

  @Get("/basic/page")
  @Secured(SecurityRule.IS_AUTHENTICATED)
  String page() {
    return "page";
  }

  /** It does not pass the request on. */
  @Post(value = "/own/login", consumes = MediaType.APPLICATION_FORM_URLENCODED)
  @Secured(SecurityRule.IS_ANONYMOUS)
  Mono<HttpResponse<?>> login(@Body UsernamePasswordCredentials login) {
    return Mono.from(authenticator.authenticate(null, login))
        .map(answer -> answer.isAuthenticated() ? HttpResponse.ok() : HttpResponse.unauthorized());
  }

  @Post(value = "/by-hand", consumes = MediaType.APPLICATION_FORM_URLENCODED)
  @Secured(SecurityRule.IS_ANONYMOUS)
  boolean checkByHand(String password) {
    return BCrypt.checkpw(password, BCrypt.hashpw("right", BCrypt.gensalt(4)));
  }

  private static AuthenticationResponse askDirectory(AuthenticationRequest<String, String> login) {
    // On any thread, a check that fails during a guarded attempt must cause no warning.
    BCrypt.checkpw(login.getSecret(), BCrypt.hashpw("other", BCrypt.gensalt(4)));
    try {
      return Directory.accepts(login.getIdentity(), login.getSecret())
          ? AuthenticationResponse.success(login.getIdentity())
          : AuthenticationResponse.failure();
    } catch (NamingException outage) {
      throw new IllegalStateException(outage);
    }
  }

  /** A mutated request no longer knows its peer, nor its form. */
  @ServerFilter(ServerFilter.MATCH_ALL_PATTERN)
  static class Mutating implements Ordered {
    @RequestFilter
    HttpRequest<?> mutate(HttpRequest<?> request) {
      return request.getMethod() == HttpMethod.GET ? request.mutate() : request;
    }

    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }
  }

  @Singleton
  @Requires(property = "provider", pattern = "executor|two")
  static class OnAnExecutor<B> implements HttpRequestExecutorAuthenticationProvider<B> {
    @Override
    public AuthenticationResponse authenticate(
        HttpRequest<B> request, AuthenticationRequest<String, String> login) {
      return askDirectory(login);
    }
  }

  /** It comes first, and Micronaut keeps only the last failure. */
  @Singleton
  @Requires(property = "provider", value = "two")
  static class Staff<B> implements HttpRequestAuthenticationProvider<B> {
    @Override
    public AuthenticationResponse authenticate(
        HttpRequest<B> request, AuthenticationRequest<String, String> login) {
      return AuthenticationResponse.failure();
    }

    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }
  }

  @Singleton
  @Requires(property = "provider", value = "event-loop")
  static class OnTheEventLoop<B> implements HttpRequestAuthenticationProvider<B> {
    @Override
    public AuthenticationResponse authenticate(
        HttpRequest<B> request, AuthenticationRequest<String, String> login) {
      return askDirectory(login);
    }
  }
}
