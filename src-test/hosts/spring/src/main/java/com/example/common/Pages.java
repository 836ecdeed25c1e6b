package com.example.common;

import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The pages that both applications serve. */
@RestController
public class Pages {
  public static final String PRIVATE = "private";

  @GetMapping("/public")
  String open() {
    return "public";
  }

  @GetMapping("/*/page")
  String closed() {
    return PRIVATE;
  }

  @EventListener
  void announce(ApplicationReadyEvent ready) {
    String port = ready.getApplicationContext().getEnvironment().getProperty("local.server.port");
    System.out.println("listening on " + port);
  }
}
