package dev.weir.demo;

/** The parts of the gateway that outlive a restart. */
record Services(Handshake handshake, RpcDispatcher rpc, BearerAuth bearerAuth) {
  static Services create(GatewayConfig config, Runnable requestRestart) {
    NodeRegistry nodes = new NodeRegistry(config.nodeCommands());
    return new Services(
        new Handshake(new Credentials(config), nodes),
        new RpcDispatcher(new RpcMethods(nodes, requestRestart).handlers()),
        new BearerAuth(config));
  }
}
