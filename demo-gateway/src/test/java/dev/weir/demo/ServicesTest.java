package dev.weir.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Set;
import org.eclipse.jetty.http.HttpFields;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServicesTest {
  private static final Client CLIENT =
      new Client(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1), HttpFields.EMPTY);
  private static final Login ADMIN = new Login(CLIENT, "operator", Set.of("operator.admin"), null);

  private Services services;

  @BeforeEach
  void readTheExampleConfig() throws IOException {
    services = Services.create(GatewayConfig.read(Path.of("openclaw.json")), () -> {});
  }

  @ParameterizedTest
  @CsvSource({
    "token, demo-token-0123456789, OK",
    "password, demo-password-0123456789, OK",
    "deviceToken, device-token-0123456789, OK",
    "bootstrapToken, bootstrap-token-0123456789, OK",
    "token, '', AUTH_TOKEN_MISSING",
    "token, demo-token-012345678, AUTH_TOKEN_MISMATCH",
    "password, demo-token-0123456789, AUTH_PASSWORD_MISMATCH",
    "deviceToken, demo-token-0123456789, AUTH_DEVICE_TOKEN_MISMATCH",
    "bootstrapToken, demo-token-0123456789, AUTH_BOOTSTRAP_TOKEN_INVALID"
  })
  void eachCredentialOpensOnlyItsOwnDoor(String kind, String value, String verdict) {
    assertThat(connect("{'device':{'id':'laptop'},'auth':{'" + kind + "':'" + value + "'}}"))
        .isEqualTo(verdict);
  }

  @Test
  void aSecretThatIsNotConfiguredMatchesNothing() {
    assertThat(Secret.NONE.check("")).isEqualTo(Verdict.MISSING);
    assertThat(Secret.NONE.check("\0")).isEqualTo(Verdict.MISMATCH);
  }

  @Test
  void aNodeNeedsApprovalToPairAndAgainForNewCommands() {
    String node =
        "{'role':'node','device':{'id':'cam'},'auth':{'token':'demo-token-0123456789'},'commands':[%s]}";
    assertThat(connect(node.formatted("'snap'"))).isEqualTo("PAIRING_REQUIRED");

    assertThat(call("node.pair.approve", "{'nodeId':'cam'}").ok()).isTrue();

    assertThat(connect(node.formatted("'snap'"))).isEqualTo("OK");
    assertThat(connect(node.formatted("'snap','record'"))).isEqualTo("PAIRING_REQUIRED");
  }

  @Test
  void writesActOnState() {
    call("config.patch", "{'raw':'{\\'a\\':1}'}");
    call("config.apply", "{'raw':'{\\'b\\':2}'}");
    call("config.patch", "{'raw':'{\\'c\\':3}'}");
    assertThat(body(call("config.get", "{}"))).isEqualTo(json("{'config':{'b':2,'c':3}}"));

    assertThat(call("plugins.setEnabled", "{'pluginId':'p','enabled':false}").ok()).isFalse();
    assertThat(call("plugins.install", "{'pluginId':'p'}").ok()).isTrue();
    assertThat(call("plugins.setEnabled", "{'pluginId':'p','enabled':false}").ok()).isTrue();
    assertThat(call("plugins.uninstall", "{'pluginId':'p'}").ok()).isTrue();
    assertThat(body(call("worktrees.create", "{}")).get("code").asText())
        .isEqualTo("INVALID_REQUEST");
  }

  private String connect(String params) {
    try {
      services.handshake().accept(CLIENT, json(params));
      return "OK";
    } catch (ConnectRejected rejected) {
      return body(RpcResult.failure(rejected.error())).at("/details/code").asText();
    }
  }

  private RpcResult call(String method, String params) {
    return services.rpc().dispatch(ADMIN, method, json(params));
  }

  private static JsonNode body(RpcResult result) {
    return Json.MAPPER.valueToTree(result.body());
  }

  private static JsonNode json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }
}
