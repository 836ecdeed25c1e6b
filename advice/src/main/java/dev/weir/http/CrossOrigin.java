package dev.weir.http;

import dev.weir.config.RouteHook.Term;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets a browser's script read a refusal where the application allows its origin.
 *
 * <p>A refusal comes before the application's own CORS code, which may be a filter, an annotation
 * or a server behind a gateway. So Weir notes what the application answers to each origin, and says
 * the same. A caller has been answered many times before it is refused.
 */
public final class CrossOrigin {
  private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";
  private static final String ALLOW_CREDENTIALS = "Access-Control-Allow-Credentials";

  /** An application that allows every origin lets clients invent them. */
  private static final int MAX_ORIGINS = 1024;

  /** A scheme, the longest name that DNS allows, and a port. */
  private static final int MAX_LENGTH = 300;

  /** The origin of a request, and the host that it asks, since a server may have several. */
  public record Source(String origin, String host) {}

  /** Whether each allowed source may send cookies, least recently used first. */
  private final Map<Source, Boolean> allowed =
      Collections.synchronizedMap(
          new LinkedHashMap<>(16, 0.75f, true) {
            private static final long serialVersionUID = 1L;

            @Override
            protected boolean removeEldestEntry(Map.Entry<Source, Boolean> eldest) {
              return size() > MAX_ORIGINS;
            }
          });

  /**
   * Whether a preflight has been answered like any other request. From then on only those of
   * allowed origins are free, or one could reach a handler that ignores the method without limit.
   */
  private volatile boolean servesPreflights;

  static @Nullable Source sourceOf(HostCall call) {
    return sourceOf(name -> call.text(Term.HEADER, name));
  }

  public static @Nullable Source sourceOf(Function<String, @Nullable String> header) {
    String origin = header.apply("Origin");
    if (origin == null || origin.length() > MAX_LENGTH) {
      return null;
    }
    String host = String.valueOf(header.apply("Host"));
    return host.length() > MAX_LENGTH ? null : new Source(origin, host);
  }

  /**
   * The source of a request that is to spend nothing, or else null. A browser would hide the
   * refusal of a preflight from the script, and send no request that could be refused instead.
   */
  @Nullable Source freePreflight(String method, HostCall call) {
    boolean isPreflight =
        method.equals("OPTIONS")
            && call.get(Term.HEADER, "Access-Control-Request-Method") != null
            && call.get(Term.HEADER, "Authorization") == null
            && call.get(Term.HEADER, "Cookie") == null
            && !hasBody(call);
    Source source = isPreflight ? sourceOf(call) : null;
    return source != null && (!servesPreflights || allowed.containsKey(source)) ? source : null;
  }

  /** A proxy may add a length of zero. Over HTTP/2, only its type may show that a body follows. */
  private static boolean hasBody(HostCall call) {
    String length = call.text(Term.HEADER, "Content-Length");
    return (length != null && !length.equals("0"))
        || call.get(Term.HEADER, "Transfer-Encoding") != null
        || call.get(Term.HEADER, "Content-Type") != null;
  }

  /** Notes the answer of a response that has ended. */
  void learn(Source source, boolean wasPreflight, HostCall call) {
    learn(source, wasPreflight, name -> call.text(Term.RESPONSE_HEADER, name));
  }

  public void learn(
      Source source, boolean wasPreflight, Function<String, @Nullable String> header) {
    String answer = header.apply(ALLOW_ORIGIN);
    if ("*".equals(answer)) {
      allowed.put(source, false);
    } else if (source.origin().equals(answer)) {
      allowed.put(source, "true".equals(header.apply(ALLOW_CREDENTIALS)));
    } else if (wasPreflight) {
      allowed.remove(source);
      servesPreflights = true;
    }
  }

  /** Whether a source may send cookies, or null if it is not known to be allowed at all. */
  public @Nullable Boolean allowance(@Nullable Source source) {
    return allowed.get(source);
  }

  /** Adds to a refusal what the script needs, if the application allows its origin. */
  void share(Source source, HostCall call) {
    if (call.get(Term.RESPONSE_HEADER, ALLOW_ORIGIN) == null) {
      Boolean withCredentials = allowed.get(source);
      if (withCredentials == null) {
        return;
      }
      call.get(Term.SET_HEADER, ALLOW_ORIGIN, source.origin());
      if (withCredentials) {
        call.get(Term.SET_HEADER, ALLOW_CREDENTIALS, "true");
      }
    }
    call.get(Term.SET_HEADER, "Access-Control-Expose-Headers", OpenRequest.HEADERS);
  }
}
