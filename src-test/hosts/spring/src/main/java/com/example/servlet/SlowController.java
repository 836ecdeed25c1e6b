package com.example.servlet;

import com.example.common.Gathering;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Waits on the request's thread, and so inside the security filters. */
@RestController
class SlowController {
  private final Gathering gathering;

  SlowController(Gathering gathering) {
    this.gathering = gathering;
  }

  @GetMapping({"/basic/slow", "/bearer/slow"})
  String slow() {
    return gathering.join().join();
  }
}
