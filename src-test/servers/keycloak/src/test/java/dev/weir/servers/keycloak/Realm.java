package dev.weir.servers.keycloak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.servers.Directory;
import dev.weir.servers.Users;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.keycloak.admin.client.Keycloak;
import org.keycloak.admin.client.resource.RealmResource;
import org.keycloak.representations.idm.AuthenticationExecutionRepresentation;
import org.keycloak.representations.idm.AuthenticationFlowRepresentation;
import org.keycloak.representations.idm.ClientRepresentation;
import org.keycloak.representations.idm.CredentialRepresentation;
import org.keycloak.representations.idm.RealmRepresentation;
import org.keycloak.representations.idm.UserRepresentation;
import org.keycloak.util.JsonSerialization;

/** The realm {@code shop}, as its administrator sets it up. */
final class Realm implements AutoCloseable {
  static final String PATH = "/realms/shop";
  static final String OTP_KEY = "the-key-of-the-phone";
  static final String RECOVERY_CODE = "ABCD1234EFGH";

  private final Keycloak admin;
  private final RealmResource realm;

  Realm(int port, Directory directory) throws IOException {
    admin =
        Keycloak.getInstance("http://127.0.0.1:" + port, "master", "admin", "admin", "admin-cli");
    Eventually.until("Keycloak serves", this::adminSignsIn);
    try (InputStream in = Realm.class.getResourceAsStream("/realm.json")) {
      String json = new String(in.readAllBytes(), UTF_8).replace("DIRECTORY_URL", directory.url());
      admin.realms().create(JsonSerialization.readValue(json, RealmRepresentation.class));
    }
    realm = admin.realm("shop");
    addBrowserFlow("two-steps", "auth-username-form", "auth-password-form");
    addBrowserFlow("recovery", "auth-username-password-form", "auth-recovery-authn-code-form");
  }

  private boolean adminSignsIn() {
    try {
      return admin.tokenManager().grantToken() != null;
    } catch (WebApplicationException stillStarting) {
      return false;
    }
  }

  /** Adds a flow, and a public client of the same name that uses it. */
  private void addBrowserFlow(String name, String... authenticators) {
    AuthenticationFlowRepresentation flow = new AuthenticationFlowRepresentation();
    flow.setId(UUID.randomUUID().toString());
    flow.setAlias(name);
    flow.setProviderId("basic-flow");
    flow.setTopLevel(true);
    created(realm.flows().createFlow(flow));
    for (int i = 0; i < authenticators.length; i++) {
      AuthenticationExecutionRepresentation step = new AuthenticationExecutionRepresentation();
      step.setParentFlow(flow.getId());
      step.setAuthenticator(authenticators[i]);
      step.setRequirement("REQUIRED");
      step.setPriority(i);
      created(realm.flows().addExecution(step));
    }
    ClientRepresentation client = new ClientRepresentation();
    client.setClientId(name);
    client.setPublicClient(true);
    client.setRedirectUris(List.of(Browser.REDIRECT));
    client.setAuthenticationFlowBindingOverrides(Map.of("browser", flow.getId()));
    created(realm.clients().create(client));
  }

  /** Adds a confidential client, whose secret is {@link Users#password} of the returned id. */
  String addService(String authenticator) {
    return addService(authenticator, Map.of());
  }

  String addService(String authenticator, Map<String, String> attributes) {
    ClientRepresentation client = new ClientRepresentation();
    client.setAttributes(attributes);
    client.setClientId("service/" + UUID.randomUUID());
    client.setSecret(Users.password(client.getClientId()));
    client.setClientAuthenticatorType(authenticator);
    client.setServiceAccountsEnabled(true);
    client.setRedirectUris(List.of(Browser.REDIRECT));
    created(realm.clients().create(client));
    return client.getClientId();
  }

  /** Adds a user to Keycloak's own database, with the address {@code NAME@example.org}. */
  String addUser(CredentialRepresentation... secondFactors) {
    UserRepresentation user = new UserRepresentation();
    user.setUsername("local-" + UUID.randomUUID());
    user.setEmail(user.getUsername() + "@example.org");
    user.setEnabled(true);
    CredentialRepresentation password = new CredentialRepresentation();
    password.setType("password");
    password.setValue(Users.password(user.getUsername()));
    user.setCredentials(new ArrayList<>(List.of(secondFactors)));
    user.getCredentials().add(password);
    created(realm.users().create(user));
    return user.getUsername();
  }

  /** Runs {@code work} with Keycloak's own brute-force detection on. */
  void whileKeycloakLocksAfterOneFailure(Runnable work) {
    RealmRepresentation settings = new RealmRepresentation();
    settings.setFailureFactor(1);
    settings.setBruteForceProtected(true);
    realm.update(settings);
    try {
      work.run();
    } finally {
      settings.setBruteForceProtected(false);
      realm.update(settings);
    }
  }

  static CredentialRepresentation phone() {
    return stored(
        "otp",
        "{'subType':'totp','digits':6,'period':30,'algorithm':'HmacSHA1'}",
        "{'value':'" + OTP_KEY + "'}");
  }

  static CredentialRepresentation recoveryCodes() throws NoSuchAlgorithmException {
    byte[] hash = MessageDigest.getInstance("SHA-512").digest(RECOVERY_CODE.getBytes(UTF_8));
    String code =
        "{'number':1,'encodedHashedValue':'" + Base64.getEncoder().encodeToString(hash) + "'}";
    return stored(
        "recovery-authn-codes",
        "{'algorithm':'SHA-512','totalCodes':2,'remainingCodes':2}",
        "{'codes':[" + code + "," + code + "]}");
  }

  private static CredentialRepresentation stored(String type, String data, String secret) {
    CredentialRepresentation credential = new CredentialRepresentation();
    credential.setType(type);
    credential.setCredentialData(data.replace('\'', '"'));
    credential.setSecretData(secret.replace('\'', '"'));
    return credential;
  }

  private static void created(Response response) {
    try (response) {
      assertThat(response.getStatus()).as(() -> response.readEntity(String.class)).isEqualTo(201);
    }
  }

  @Override
  public void close() {
    admin.close();
  }
}
