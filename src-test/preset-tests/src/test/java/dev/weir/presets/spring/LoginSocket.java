package dev.weir.presets.spring;

import dev.weir.harness.Eventually;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A WebSocket to the application's handler that takes logins. */
final class LoginSocket implements WebSocket.Listener, AutoCloseable {
  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
  private final WebSocket socket;

  LoginSocket(int port) {
    URI address = URI.create("ws://127.0.0.1:" + port + "/socket");
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, this).join();
  }

  String logIn(String user, String password) throws InterruptedException {
    socket.sendText(user + ":" + password, true).join();
    return Optional.ofNullable(answers.poll(Eventually.PATIENCE.toMillis(), TimeUnit.MILLISECONDS))
        .orElseThrow();
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence answer, boolean last) {
    answers.add(answer.toString());
    return WebSocket.Listener.super.onText(from, answer, last);
  }

  @Override
  public void close() {
    socket.abort();
  }
}
