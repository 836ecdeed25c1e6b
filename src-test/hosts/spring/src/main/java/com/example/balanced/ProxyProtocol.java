package com.example.balanced;

import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.ProxyProtocolSupportType;

/** Expects each connection to begin with a balancer's PROXY line. */
@Component
@ConditionalOnProperty("proxy-protocol")
class ProxyProtocol implements NettyServerCustomizer {
  @Override
  public HttpServer apply(HttpServer server) {
    return server.proxyProtocol(ProxyProtocolSupportType.ON);
  }
}
