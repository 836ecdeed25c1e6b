package dev.weir.config;

/** The {@code metrics} block: where the Prometheus endpoint listens. */
public record MetricsConfig(String host, int port) {}
