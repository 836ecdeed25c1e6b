package dev.weir.route;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.weir.config.Route;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouteTableTest {
  /** Each owner is its routes, with a plus sign between them. */
  private static RouteTable<String> table(List<String> owners) {
    return new RouteTable<>(
        owners, owner -> Arrays.stream(owner.split(" \\+ ")).map(RouteTableTest::route).toList());
  }

  private static Route route(String text) {
    int slash = text.indexOf('/');
    String method = text.substring(0, slash).replace("!", "").strip();
    return new Route(
        text.startsWith("!"), method.isEmpty() ? null : method, segments(text.substring(slash)));
  }

  private static List<String> segments(String path) {
    return Arrays.stream(path.split("/")).filter(segment -> !segment.isEmpty()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /                       | GET     | /                   | true
          /                       | GET     | /a                  | false
          /api/**                 | GET     | /api                | true
          /api/**                 | GET     | /apis               | false
          /api/**                 | GET     | /API/x              | true
          /API/**                 | GET     | /ap%C4%B0/x         | true
          /** + !/health          | GET     | /HEALTH             | true
          /report*                | GET     | /report             | true
          /report*                | GET     | /Report.json        | true
          /report*                | GET     | /report/x           | false
          /a/*.pdf                | GET     | /a/b.pdf.txt        | false
          /a*b*a                  | GET     | /aba                | true
          /ab*ba                  | GET     | /aba                | false
          /** + !/static/*.css    | GET     | /static/a.css       | false
          /api/*                  | GET     | /api/               | false
          /api/*                  | GET     | /api/a/b            | false
          /api/x                  | GET     | /api/*              | false
          GET /a                  | HEAD    | /a                  | true
          HEAD /a                 | GET     | /a                  | false
          POST /a                 | post    | /a                  | true
          POST /a                 | BREW    | /a                  | false
          /a                      | BREW    | /a                  | true
          /** + !GET /health      | HEAD    | /health/            | false
          /** + !GET /health      | POST    | /health             | true
          /** + !/health          | GET     | /health;jsessionid=1 | false
          /** + !/café            | GET     | /caf%C3%A9          | false
          /** + !/public/**       | GET     | /public/../secret   | true
          /** + !/public/**       | GET     | /secret/../public   | true
          /** + !/public/**       | GET     | /public%2Fa         | true
          /files/*                | GET     | /files/a%2Fb        | true
          /a+b                    | GET     | /%61+b              | true
          /api/**                 | GET     | /.well-known/.../api | false
          /api/**                 | GET     | /a/../b             | false
          /api/**                 | GET     | /100%/%zz/%4        | false
          /api/*                  | GET     | /x/../api/..;/../y  | true
          """)
  void covers(String routes, String method, String path, boolean covered) {
    assertThat(table(List.of(routes)).match(method, path, null)).hasSize(covered ? 1 : 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/user/reset/",
        "//user///reset",
        "user/reset",
        "/%75ser/rese%74",
        "/user%2freset",
        "/user\\reset",
        "/user%5Creset",
        "/user;a=b/reset;c",
        "/;x/user/reset/;y",
        "/user/reset%3Bx",
        "/./user/reset/.",
        "/../user/reset",
        "/x/../user/reset",
        "/x/%2e%2E/user/reset",
        "/x/..;/user/reset",
        "/x%2F..%2Fuser/reset",
        "/user//../reset",
        "/user/reset/x/.."
      })
  void noOtherSpellingEscapes(String path) {
    assertThat(table(List.of("POST /user/reset", "/other/**")).match("POST", path, null))
        .containsExactly("POST /user/reset");
  }

  @Test
  void aRequestThatCouldNotBeReadIsCoveredByEveryRoute() {
    RouteTable<String> table = table(List.of("/a", "POST /b"));

    assertThat(table.match("GET", null, null)).hasSize(2);
    assertThat(table.match(null, "/b", null)).hasSize(2);
  }

  @Test
  void aHandlersOwnPathCoversWhatItIsGivenUnlessThatIsExcluded() {
    RouteTable<String> table = table(List.of("/reset", "/** + !/reset/help"));

    assertThat(table.match("GET", "/reset/x", "/reset")).hasSize(2);
    assertThat(table.match("GET", "/reset/help", "/reset")).containsExactly("/reset");
  }

  @Test
  void aPlainPathThatNothingCoversAllocatesNothing() {
    RouteTable<String> table = table(List.of("/api/** + !/api/health", "POST /a/*/b*", "/**/x"));
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    String[] paths = {"/api/health", "/a/1/b.json", "/.well-known/caf\u00e9/", "/"};
    int covered = table.match("GET", "/", "/").size();
    threads.getCurrentThreadAllocatedBytes();

    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 1000; i++) {
      covered += table.match("GET", paths[i % paths.length], "/").size();
    }
    long bytes = threads.getCurrentThreadAllocatedBytes() - before;

    assertThat(covered).isZero();
    assertThat(bytes / 1000).isZero();
  }

  @Test
  void aVeryLongPathWithDotSegmentsDoesNotEscape() {
    assertThat(table(List.of("/a")).match("GET", "/x/..".repeat(2000) + "/a", null)).hasSize(1);
  }

  @Test
  void agreesWithMatchingEachRouteByItself() {
    Random random = new Random(1);
    List<String> owners =
        IntStream.range(0, 300)
            .mapToObj(i -> path(random, "a b c aa bb * **") + " + !" + path(random, "a b c * **"))
            .toList();
    List<List<String>> includes = owners.stream().map(it -> segments(it.split(" ")[0])).toList();
    List<List<String>> excludes = owners.stream().map(it -> segments(it.split("!")[1])).toList();
    RouteTable<String> table = table(owners);
    for (int i = 0; i < 2_000; i++) {
      String path = path(random, "a b c d aa bb") + path(random, "a b c d aa bb");
      List<String> segments = segments(path);
      assertThat(table.match("GET", path, null))
          .isEqualTo(
              IntStream.range(0, owners.size())
                  .filter(n -> matches(includes.get(n), segments))
                  .filter(n -> !matches(excludes.get(n), segments))
                  .mapToObj(owners::get)
                  .toList());
    }
  }

  private static String path(Random random, String words) {
    String[] choices = words.split(" ");
    StringBuilder path = new StringBuilder("/");
    for (int left = random.nextInt(6); left > 0; left--) {
      path.append(choices[random.nextInt(choices.length)]).append('/');
    }
    return path.toString();
  }

  private static boolean matches(List<String> route, List<String> path) {
    if (route.isEmpty()) {
      return path.isEmpty();
    }
    List<String> rest = route.subList(1, route.size());
    if (route.get(0).equals("**")) {
      return matches(rest, path)
          || (!path.isEmpty() && matches(route, path.subList(1, path.size())));
    }
    return !path.isEmpty()
        && (route.get(0).equals("*") || route.get(0).equals(path.get(0)))
        && matches(rest, path.subList(1, path.size()));
  }

  /** A matcher that tried each way to share the segments among the stars would never finish. */
  @Test
  @Timeout(10)
  void manyWildcardsDoNotMultiplyTheWorkOnALongPath() {
    assertThat(table(List.of("/**/a".repeat(8) + "/b")).match("GET", "/a".repeat(4000), null))
        .isEmpty();
  }
}
