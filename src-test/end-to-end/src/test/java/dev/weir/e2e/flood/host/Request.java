package dev.weir.e2e.flood.host;

import java.util.concurrent.CompletableFuture;

/** What a client sent. Its address is only text, and is never dialled. */
public class Request {
  final String peer;
  String origin;
  String account;
  String device;
  String operation;
  boolean right;

  /** The outcome of an asynchronous check, if it is not known at once. */
  CompletableFuture<Boolean> outcome;

  public Request(String peer) {
    this.peer = peer;
  }

  String header(String name) {
    return name.equalsIgnoreCase("Origin") ? origin : null;
  }

  public Request right() {
    right = true;
    return this;
  }

  public Request answeredBy(CompletableFuture<Boolean> later) {
    outcome = later;
    return this;
  }

  Request neverAnswered() {
    return answeredBy(new CompletableFuture<>());
  }
}
