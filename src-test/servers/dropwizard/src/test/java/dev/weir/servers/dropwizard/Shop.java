package dev.weir.servers.dropwizard;

import dev.weir.servers.Directory;
import io.dropwizard.auth.AuthFilter;
import io.dropwizard.auth.AuthenticationException;
import io.dropwizard.auth.Authenticator;
import io.dropwizard.auth.PrincipalImpl;
import io.dropwizard.auth.basic.BasicCredentialAuthFilter;
import io.dropwizard.auth.basic.BasicCredentials;
import io.dropwizard.auth.chained.ChainedAuthFilter;
import io.dropwizard.auth.oauth.OAuthCredentialAuthFilter;
import io.dropwizard.core.Application;
import io.dropwizard.core.Configuration;
import io.dropwizard.core.setup.Environment;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.core.Cookie;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.naming.NamingException;

/** A Dropwizard application with each of the framework's filters, alone and in chains. */
public final class Shop extends Application<Configuration> {
  static final String TOKEN = "the-token";
  static final String SESSION = "the-session";

  @Path("/{page}")
  public static final class Page {
    @GET
    public String get() {
      return "ok";
    }
  }

  /** Takes the cookie {@code session}. */
  private static final class Sessions extends AuthFilter<String, Principal> {
    Sessions() {
      authenticator = id -> Optional.of(id).filter(SESSION::equals).map(PrincipalImpl::new);
    }

    @Override
    public void filter(ContainerRequestContext request) {
      Cookie cookie = request.getCookies().get("session");
      if (!authenticate(request, cookie == null ? null : cookie.getValue(), "FORM")) {
        throw unauthorizedHandler.buildException(prefix, realm);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    new Shop().run(args);
  }

  @Override
  public void run(Configuration configuration, Environment environment) {
    AuthFilter<?, Principal> directory = basic(Shop::askDirectory);
    AuthFilter<?, Principal> staff = basic(login -> Optional.empty());
    Map<String, ContainerRequestFilter> pages =
        Map.of(
            "basic", directory,
            "token", token(TOKEN),
            "chain", new ChainedAuthFilter<>(List.of(token("another"), token(TOKEN), directory)),
            "token-or-session", new ChainedAuthFilter<>(List.of(token(TOKEN), new Sessions())),
            "session-or-any",
                new ChainedAuthFilter<>(List.of(new Sessions(), token(TOKEN), directory)),
            "password-first", new ChainedAuthFilter<>(List.of(directory, token(TOKEN))),
            "two-stores", new ChainedAuthFilter<>(List.of(staff, directory)));
    ContainerRequestFilter byPage =
        request -> pages.get(request.getUriInfo().getPath()).filter(request);
    environment.jersey().register(byPage);
    environment.jersey().register(new Page());
  }

  private static AuthFilter<?, Principal> basic(Authenticator<BasicCredentials, Principal> store) {
    return new BasicCredentialAuthFilter.Builder<>().setAuthenticator(store).buildAuthFilter();
  }

  private static AuthFilter<?, Principal> token(String valid) {
    return new OAuthCredentialAuthFilter.Builder<>()
        .setPrefix("Bearer")
        .setAuthenticator(token -> Optional.of(token).filter(valid::equals).map(PrincipalImpl::new))
        .buildAuthFilter();
  }

  private static Optional<Principal> askDirectory(BasicCredentials login)
      throws AuthenticationException {
    try {
      return Directory.accepts(login.getUsername(), login.getPassword())
          ? Optional.of(new PrincipalImpl(login.getUsername()))
          : Optional.empty();
    } catch (NamingException outage) {
      throw new AuthenticationException(outage);
    }
  }
}
