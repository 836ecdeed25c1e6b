package dev.weir.bench.contender;

/**
 * A server with no limiter in it. Weir weaves it, the peers wrap it, and bare it is the baseline.
 */
public final class Host implements Guard {
  static final String SECRET = "correct horse";

  @Override
  public long login(Request request) {
    return SECRET.equals(request.token()) ? OK : WRONG;
  }

  @Override
  public long signIn(Request request) {
    work(request);
    return SECRET.equals(request.token()) ? OK : WRONG;
  }

  @Override
  public long call(Request request) {
    return OK;
  }

  @Override
  public long shared(Request request) {
    return OK;
  }

  @Override
  public long export(Request request) {
    work(request);
    return OK;
  }

  public long quota(Request request) {
    return OK;
  }

  /** Takes every RPC, of which a budget covers a few. */
  public long dispatch(Request request) {
    return OK;
  }

  private static void work(Request request) {
    Runnable work = request.work();
    if (work != null) {
      work.run();
    }
  }
}
