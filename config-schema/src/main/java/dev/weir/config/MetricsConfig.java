package dev.weir.config;

/**
 * The {@code metrics} block: where the Prometheus endpoint listens. Errors name it as {@code
 * shown}.
 */
public record MetricsConfig(String host, int port, String shown) {}
