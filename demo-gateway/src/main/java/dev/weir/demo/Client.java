package dev.weir.demo;

import java.net.SocketAddress;
import java.util.List;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.server.Request;

/** The other end of a request, or of the WebSocket that the request opened. */
record Client(SocketAddress peer, HttpFields fields) {
  static Client of(Request request) {
    return new Client(
        request.getConnectionMetaData().getRemoteSocketAddress(),
        request.getHeaders().asImmutable());
  }

  List<String> headers(String name) {
    return fields.getValuesList(name);
  }

  @Override
  public String toString() {
    return peer.toString();
  }
}
