package dev.weir.servers.solr;

import dev.weir.servers.Users;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.solr.common.util.Utils;
import org.apache.solr.embedded.JettyConfig;
import org.apache.solr.embedded.JettySolrRunner;
import org.apache.solr.security.Sha256AuthenticationProvider;
import org.eclipse.jetty.server.ForwardedRequestCustomizer;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.handler.HandlerWrapper;

/** Solr with Basic authentication, as its own runner starts it: on 127.0.0.1, without ZooKeeper. */
public final class SolrNode {
  private SolrNode() {}

  public static void main(String[] args) throws Exception {
    Path home = Path.of(args[0]);
    Map<String, String> hashes =
        Users.NAMES.stream()
            .collect(
                Collectors.toMap(
                    name -> name,
                    name ->
                        Sha256AuthenticationProvider.getSaltedHashedValue(Users.password(name))));
    Map<String, ?> plugin = Map.of("class", "solr.BasicAuthPlugin", "credentials", hashes);
    Files.write(home.resolve("security.json"), Utils.toJSON(Map.of("authentication", plugin)));
    Files.writeString(home.resolve("solr.xml"), "<solr/>");

    JettySolrRunner solr =
        new JettySolrRunner(home.toString(), JettyConfig.builder().enableV2(true).build()) {
          @Override
          protected HandlerWrapper injectJettyHandlers(HandlerWrapper chain) {
            chain
                .getServer()
                .getConnectors()[0]
                .getConnectionFactory(HttpConnectionFactory.class)
                .getHttpConfiguration()
                .addCustomizer(new ForwardedRequestCustomizer());
            return chain;
          }
        };
    solr.start();
    System.out.println("listening on " + solr.getLocalPort() + ".");
  }
}
