package dev.weir.http;

import dev.weir.config.Hook;
import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.policy.Attempt;
import dev.weir.policy.LockoutLimit;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A request and its response on a stack that exists only in tests. */
final class FakeRequest {
  final Map<String, String> sent = new HashMap<>();
  final Map<String, String> answered = new HashMap<>();
  final Set<Term> terms = EnumSet.of(Term.ANSWER, Term.COUNT, Term.READ_BODY);
  final String method;
  final String path;
  String sentPath;
  String stack = "jdk";
  String peer = "203.0.113.7";
  String query = "";
  String body = "";
  final Map<String, Object> session = new HashMap<>();
  int status = 200;
  String user;

  /** What another thread does just after the request has come to be followed. */
  Runnable whileArriving = () -> {};

  /** A term that throws, as a client may make it, and one that does not fit the host. */
  Term failing;

  Term misfit;

  FakeRequest(String method, String path) {
    this.method = method;
    this.path = path;
    sentPath = path;
  }

  FakeRequest with(String name, String value) {
    sent.put(name, value);
    return this;
  }

  Call at(Step... steps) {
    Hook.Place place = new Hook.Place(stack, 0, null, false);
    return new Call(
        new Hook(
            place,
            EnumSet.copyOf(List.of(steps)),
            false,
            Map.of(),
            EnumSet.copyOf(terms),
            Set.of()));
  }

  final class Call extends HostCall {
    private boolean isSkipped;
    private boolean isBroken;

    Call(Hook hook) {
      super(hook);
    }

    @Override
    protected Object evaluate(Term term, String name, Object value) {
      if (term == failing || term == misfit) {
        isBroken |= term == misfit;
        return FAILED;
      }
      return switch (term) {
        case COUNT -> 1;
        case ID -> FakeRequest.this;
        case METHOD -> method;
        case PATH, ROUTED -> path;
        case SENT_PATH -> sentPath;
        case PEER -> peer;
        case HEADERS -> linesOf(sent.get(name));
        case RESPONSE_HEADERS -> linesOf(answered.get(name));
        case SET_HEADER -> answered.put(name, (String) value);
        case ANSWER -> status = ((Answer) value).status();
        case STATUS -> status;
        case USER -> user;
        case QUERY -> query;
        case HEADER_NAMES -> sent.keySet();
        case SESSION -> session.get(name);
        case READ_BODY -> {
          body().read(new ByteArrayInputStream(body.getBytes(StandardCharsets.UTF_8)));
          yield null;
        }
        case ON_END -> {
          whileArriving.run();
          yield null;
        }
        default -> null;
      };
    }

    private static List<String> linesOf(String header) {
      return header == null ? new ArrayList<>() : List.of(header.split("\n"));
    }

    @Override
    protected void skip(Object result, Throwable thrown) {
      isSkipped = true;
    }

    @Override
    protected boolean isSkipped() {
      return isSkipped;
    }

    @Override
    protected boolean isBroken() {
      return isBroken;
    }

    @Override
    protected void runInside(LockoutLimit limit, Attempt attempt) {}

    @Override
    protected ClassLoader loader() {
      return getClass().getClassLoader();
    }
  }
}
