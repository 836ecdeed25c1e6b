package dev.weir.http;

import dev.weir.config.Term;
import dev.weir.limit.RecentKeys;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets a browser's script read a refusal where the application allows its origin.
 *
 * <p>A refusal comes before the application's own CORS code, which may be a filter, an annotation
 * or a server behind a gateway. So Weir notes what the application answers to each origin, and says
 * the same. A caller has been answered many times before it is refused.
 */
final class CrossOrigin {
  private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";
  private static final String ALLOW_CREDENTIALS = "Access-Control-Allow-Credentials";

  /** A scheme, the longest name that DNS allows, and a port. */
  private static final int MAX_LENGTH = 300;

  /** The origin of a request, and the host that it asks, since a server may have several. */
  record Source(String origin, String host) {}

  /** Whether each allowed source may send cookies. */
  private final Map<Source, Boolean> allowed = RecentKeys.create();

  /**
   * Whether a preflight has been answered like any other request. From then on only those of
   * allowed origins are free, or one could reach a handler that ignores the method without limit.
   */
  private volatile boolean servesPreflights;

  static @Nullable Source sourceOf(HostCall call) {
    String origin = call.header("Origin");
    if (origin == null || origin.length() > MAX_LENGTH) {
      return null;
    }
    String host = String.valueOf(call.header("Host"));
    return host.length() > MAX_LENGTH ? null : new Source(origin, host);
  }

  /**
   * Whether a request is to spend nothing. A browser would hide the refusal of a preflight from the
   * script, and send no request that could be refused instead.
   */
  boolean isFreePreflight(@Nullable Source source, HostCall call) {
    return source != null
        && "OPTIONS".equals(call.text(Term.METHOD))
        && call.header("Access-Control-Request-Method") != null
        && call.header("Authorization") == null
        && call.header("Cookie") == null
        && !hasBody(call)
        && (!servesPreflights || allowed.containsKey(source));
  }

  /** A proxy may add a length of zero. Over HTTP/2, only its type may show that a body follows. */
  private static boolean hasBody(HostCall call) {
    String length = call.header("Content-Length");
    return (length != null && !length.equals("0"))
        || call.header("Transfer-Encoding") != null
        || call.header("Content-Type") != null;
  }

  /** Notes the answer of a response that has ended. */
  void learn(Source source, boolean wasPreflight, HostCall call) {
    String answer = call.responseHeader(ALLOW_ORIGIN);
    if ("*".equals(answer)) {
      allowed.put(source, false);
    } else if (source.origin().equals(answer)) {
      allowed.put(source, "true".equals(call.responseHeader(ALLOW_CREDENTIALS)));
    } else if (wasPreflight) {
      allowed.remove(source);
      servesPreflights = true;
    }
  }

  /** Adds to a refusal what the script needs, if the application allows its origin. */
  void share(Source source, HostCall call) {
    if (call.responseHeader(ALLOW_ORIGIN) == null) {
      Boolean withCredentials = allowed.get(source);
      if (withCredentials == null) {
        return;
      }
      call.setHeader(ALLOW_ORIGIN, source.origin());
      if (withCredentials) {
        call.setHeader(ALLOW_CREDENTIALS, "true");
      }
    }
    call.setHeader("Access-Control-Expose-Headers", LimitedRequest.HEADERS);
  }
}
