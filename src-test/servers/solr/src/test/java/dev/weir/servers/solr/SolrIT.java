package dev.weir.servers.solr;

import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.servers.Answer;
import dev.weir.servers.Client;
import dev.weir.servers.Route;
import dev.weir.servers.ServerContract;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.solr.client.solrj.SolrClient;
import org.apache.solr.client.solrj.SolrServerException;
import org.apache.solr.client.solrj.impl.Http2SolrClient;
import org.apache.solr.client.solrj.request.CoreAdminRequest;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.params.CoreAdminParams.CoreAdminAction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class SolrIT extends ServerContract {
  private RunningProcess server;
  private int port;
  private SolrClient solrj;

  @BeforeAll
  void start() {
    server =
        Jvm.launching("-cp", System.getProperty("java.class.path"), SolrNode.class.getName())
            .agentConfig(config())
            .options("-Xmx256m")
            .args(Scratch.directory().toString())
            .start();
    port = Integer.parseInt(server.awaitOutput(Pattern.compile("listening on (\\d+)\\.")).group(1));
    solrj = new Http2SolrClient.Builder("http://127.0.0.1:" + port + "/solr").build();
  }

  @AfterAll
  void closeClient() throws IOException {
    solrj.close();
  }

  @Override
  protected RunningProcess server() {
    return server;
  }

  @Override
  protected List<Route> routes() {
    return List.of(new Route("SolrJ", this::solrj), new Route("v2 API", this::v2));
  }

  private Answer solrj(Client from, String user, String password)
      throws IOException, SolrServerException {
    CoreAdminRequest request = new CoreAdminRequest();
    request.setAction(CoreAdminAction.STATUS);
    request.setBasicAuthCredentials(user, password);
    request.addHeader("X-Forwarded-For", from.forwardedFor());
    try {
      request.process(solrj);
      return Answer.ACCEPTED;
    } catch (SolrException e) {
      return Answer.of(e.code(), e.getMessage(), 200, 401);
    }
  }

  private Answer v2(Client from, String user, String password) {
    return Answer.of(from.http(port).basic(user, password).get("/api/cores"), 200, 401);
  }
}
