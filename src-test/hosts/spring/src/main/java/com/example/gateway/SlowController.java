package com.example.gateway;

import com.example.common.Gathering;
import java.util.concurrent.CompletableFuture;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Waits without blocking the event loop. */
@RestController
class SlowController {
  private final Gathering gathering;

  SlowController(Gathering gathering) {
    this.gathering = gathering;
  }

  @GetMapping({"/basic/slow", "/bearer/slow"})
  CompletableFuture<String> slow() {
    return gathering.join();
  }
}
