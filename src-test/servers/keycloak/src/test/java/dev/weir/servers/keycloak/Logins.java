package dev.weir.servers.keycloak;

import static dev.weir.servers.Users.password;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.servers.Answer;
import dev.weir.servers.Client;
import dev.weir.servers.Route;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.keycloak.admin.client.JacksonProvider;
import org.keycloak.admin.client.Keycloak;
import org.keycloak.admin.client.KeycloakBuilder;

/** The ways to give Keycloak a secret. */
record Logins(int port) {
  static final String OIDC = Realm.PATH + "/protocol/openid-connect";
  private static final String ECP_REQUEST =
      """
      <Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body>
      <AuthnRequest xmlns="urn:oasis:names:tc:SAML:2.0:protocol" ID="a%s" Version="2.0"
          IssueInstant="%s" AssertionConsumerServiceURL="%s">
      <Issuer xmlns="urn:oasis:names:tc:SAML:2.0:assertion">ecp</Issuer>
      </AuthnRequest></Body></Envelope>
      """;

  List<Route> passwords() {
    return List.of(
        new Route(
            "password grant",
            (from, user, password) ->
                grant(
                    from,
                    KeycloakBuilder.builder().clientId("app").username(user).password(password))),
        new Route("form", (from, user, password) -> form(from, "app", user, password).answer()),
        new Route("Docker", this::docker),
        new Route("SAML ECP", this::ecp));
  }

  Route passwordAfterName() {
    return new Route(
        "password after name",
        (from, user, password) ->
            new Browser(from, port, "two-steps")
                .submit("username=" + user)
                .submit("password=" + password)
                .answer());
  }

  /** Each of these sends the right password, and then the code. */
  List<Route> oneTimeCodes() {
    return List.of(
        new Route(
            "code in a form",
            (from, user, code) ->
                form(from, "app", user, password(user)).submit("otp=" + code).answer()),
        new Route(
            "code in a grant",
            (from, user, code) -> {
              String login = "username=" + user + "&password=" + password(user) + "&otp=" + code;
              return token(from.http(port), "grant_type=password&client_id=app&" + login);
            }));
  }

  Route recoveryCode() {
    return new Route(
        "recovery code",
        (from, user, code) ->
            form(from, "recovery", user, password(user))
                .submit("recoveryCodeInput=" + code)
                .answer());
  }

  List<Route> clientSecrets() {
    return List.of(
        new Route(
            "client_secret_basic",
            (from, id, secret) ->
                grant(
                    from,
                    KeycloakBuilder.builder()
                        .grantType("client_credentials")
                        .clientId(id)
                        .clientSecret(secret))),
        new Route(
            "client_secret_post",
            (from, id, secret) -> {
              String login = "client_id=" + id + "&client_secret=" + secret;
              return token(from.http(port), "grant_type=client_credentials&" + login);
            }),
        new Route(
            "introspection",
            (from, id, secret) -> {
              Http http =
                  from.http(port)
                      .basic(URLEncoder.encode(id, UTF_8), URLEncoder.encode(secret, UTF_8));
              return orUsualError(http.postForm(OIDC + "/token/introspect", "token=none"), 401);
            }));
  }

  Route signedWithClientSecret() {
    return new Route(
        "client_secret_jwt",
        (from, id, secret) -> {
          String form =
              "grant_type=client_credentials"
                  + "&client_assertion_type=urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
                  + "&client_assertion="
                  + Hmacs.assertion(id, "http://127.0.0.1:" + port + Realm.PATH, secret);
          Reply reply = from.http(port).postForm(OIDC + "/token", form);
          return orUsualError(reply, rejection(reply.status()));
        });
  }

  Route requestObject() {
    return new Route(
        "request object",
        (from, id, secret) -> {
          String query =
              "?response_type=code&redirect_uri=" + Browser.REDIRECT + "&client_id=" + id;
          String signed = Hmacs.assertion(id, "http://127.0.0.1:" + port + Realm.PATH, secret);
          Reply reply = from.http(port).get(OIDC + "/auth" + query + "&request=" + signed);
          return reply.header("Retry-After") == null ? Answer.of(reply, 200, 400) : Answer.REFUSED;
        });
  }

  Route deviceCode() {
    return new Route(
        "device code",
        (from, nobody, code) ->
            Answer.of(from.http(port).get(Realm.PATH + "/device?user_code=" + code), 302, 200));
  }

  /** Asks for a token with Keycloak's own client. */
  private Answer grant(Client from, KeycloakBuilder login) {
    ClientRequestFilter proxy =
        request -> request.getHeaders().add("X-Forwarded-For", from.forwardedFor());
    login
        .serverUrl("http://127.0.0.1:" + port)
        .realm("shop")
        .resteasyClient(
            ClientBuilder.newClient().register(JacksonProvider.class, 100).register(proxy));
    try (Keycloak keycloak = login.build()) {
      assertThat(keycloak.tokenManager().grantToken().getToken()).isNotEmpty();
      return Answer.ACCEPTED;
    } catch (WebApplicationException e) {
      Response response = e.getResponse();
      return Answer.of(
          response.getStatus(),
          response.readEntity(String.class),
          200,
          rejection(response.getStatus()));
    }
  }

  private static Answer token(Http http, String form) {
    Reply reply = http.postForm(OIDC + "/token", form);
    return Answer.of(reply, 200, rejection(reply.status()));
  }

  /** On these routes Keycloak 25 gives a refusal its usual error, and Weir adds only the wait. */
  private static Answer orUsualError(Reply reply, int rejected) {
    boolean isRefused =
        KeycloakServer.IS_25 && reply.status() == rejected && reply.header("Retry-After") != null;
    return isRefused ? Answer.REFUSED : Answer.of(reply, 200, rejected);
  }

  /** OAuth has two statuses for it, and Keycloak's versions differ in their choice. */
  private static int rejection(int status) {
    return status == 401 ? 401 : 400;
  }

  private Browser form(Client from, String clientId, String user, String password) {
    return new Browser(from, port, clientId).submit("username=" + user + "&password=" + password);
  }

  private Answer docker(Client from, String user, String password) {
    String path = Realm.PATH + "/protocol/docker-v2/auth?service=registry";
    Reply reply = from.http(port).basic(user, password).get(path);
    if (reply.status() == 429) {
      assertThat(reply.body()).contains("\"code\":\"TOOMANYREQUESTS\"");
    }
    return reply.status() == 400 ? Answer.FAILED : Answer.of(reply, 200, 401);
  }

  private Answer ecp(Client from, String user, String password) {
    String request = ECP_REQUEST.formatted(UUID.randomUUID(), Instant.now(), Browser.REDIRECT);
    Http soap = from.http(port).basic(user, password).header("Content-Type", "text/xml");
    Reply reply = soap.post(Realm.PATH + "/protocol/saml", request);
    if (reply.body().contains(":Assertion ")) {
      return Answer.ACCEPTED;
    }
    // Keycloak turns every failure into the same SAML status.
    return reply.header("Retry-After") == null ? Answer.REJECTED : Answer.REFUSED;
  }
}
