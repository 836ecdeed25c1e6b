package com.example.stores;

import com.example.common.Pages;
import java.io.IOException;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.AuthenticationException;
import org.springframework.web.socket.TextMessage;
import org.springframework.web.socket.WebSocketSession;
import org.springframework.web.socket.config.annotation.EnableWebSocket;
import org.springframework.web.socket.config.annotation.WebSocketConfigurer;
import org.springframework.web.socket.config.annotation.WebSocketHandlerRegistry;
import org.springframework.web.socket.handler.TextWebSocketHandler;

/** Takes {@code user:password} as a WebSocket's message, on a thread that serves no request. */
@Configuration(proxyBeanMethods = false)
@EnableWebSocket
class SocketLogin extends TextWebSocketHandler implements WebSocketConfigurer {
  private final AuthenticationManager passwords;

  SocketLogin(AuthenticationManager passwords) {
    this.passwords = passwords;
  }

  @Override
  public void registerWebSocketHandlers(WebSocketHandlerRegistry registry) {
    registry.addHandler(this, "/socket");
  }

  @Override
  protected void handleTextMessage(WebSocketSession session, TextMessage message)
      throws IOException {
    String[] login = message.getPayload().split(":", 2);
    try {
      passwords.authenticate(
          UsernamePasswordAuthenticationToken.unauthenticated(login[0], login[1]));
      session.sendMessage(new TextMessage(Pages.PRIVATE));
    } catch (AuthenticationException failure) {
      session.sendMessage(new TextMessage(failure.getMessage()));
    }
  }
}
