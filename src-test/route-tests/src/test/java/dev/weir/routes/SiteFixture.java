package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** Runs one application for all the tests of a class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SiteFixture {
  static final String REMAINING = "X-RateLimit-Remaining";

  private final String module;

  /** The application's context path, which routes leave out. */
  final String base;

  private final String[] options;
  Site site;

  SiteFixture(String module, String base, String... options) {
    this.options = options;
    this.module = module;
    this.base = base;
  }

  @BeforeAll
  void start() {
    site = new Site(module, base, options);
  }

  /** A test that fails must not leave its requests to the next. */
  @AfterEach
  void release() {
    site.probe("release");
  }

  @AfterAll
  void stop() {
    try (Site ended = site) {
      assertThat(ended.process.output()).doesNotContain("\" failed: ", "failed route");
    }
  }

  Reply get(Http client, String path) {
    return client.get(base + path);
  }

  Site site() {
    return site;
  }
}
