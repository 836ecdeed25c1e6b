package dev.weir.e2e.flood.host;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.IntFunction;

/**
 * Edits the config and redeploys an application, over and over. Arguments: the config file, its
 * template, edits, deployments for each edit.
 */
public final class Soak {
  private static final int POOLED_THREADS = 4;
  private static final String SLOW_CALLER = Addresses.bystander(0);

  private final ThreadPoolExecutor pool =
      (ThreadPoolExecutor) Executors.newFixedThreadPool(POOLED_THREADS);
  private final List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
  private int deployments;
  private int unprotected;

  private Soak() {}

  public static void main(String[] args) throws Exception {
    Soak soak = new Soak();
    try {
      soak.run(Path.of(args[0]), args[1], Integer.parseInt(args[2]), Integer.parseInt(args[3]));
    } finally {
      soak.pool.shutdownNow();
    }
  }

  private void run(Path config, String template, int edits, int perEdit) throws Exception {
    pool.prestartAllCoreThreads();
    int idleThreads = Gauges.threads();
    Request slow = new Request(SLOW_CALLER).neverAnswered();
    var slowCall = CompletableFuture.supplyAsync(() -> Container.slowCheck(slow), pool);
    Gauges.await(() -> slow.outcome.getNumberOfDependents() > 0);
    for (int edition = 2; edition <= edits + 1; edition++) {
      for (int i = 0; i < perEdit; i++) {
        deploy();
      }
      edit(config, template, edition);
      Gauges.tell("liveKib", Gauges.liveKib());
    }
    Gauges.tell("edition", Container.edition());
    Gauges.tell("deployments", deployments);
    Gauges.tell("unprotected", unprotected);
    slow.outcome.complete(false);
    boolean counted = Boolean.FALSE.equals(slowCall.get()) && Container.slowCheck(slow) == null;
    Gauges.tell("slowVerdictsCounted", counted ? 1 : 0);
    Gauges.await(() -> keepWeirsThreadsBusy() && liveLoaders() == 0);
    Gauges.tell("liveLoaders", liveLoaders());
    Gauges.await(() -> Gauges.threads() <= idleThreads);
    Gauges.tell("extraThreads", Gauges.threads() - idleThreads);
  }

  @SuppressWarnings("unchecked")
  private void deploy() throws Exception {
    int number = deployments++;
    try (ApplicationLoader loader = new ApplicationLoader()) {
      loaders.add(new WeakReference<>(loader));
      IntFunction<Boolean> application =
          (IntFunction<Boolean>)
              loader.loadClass(ApplicationLoader.APPLICATION).getConstructor().newInstance();
      unprotected += pool.submit(() -> runIn(loader, application, number)).get() ? 0 : 1;
    }
  }

  private static boolean runIn(ClassLoader loader, IntFunction<Boolean> application, int number) {
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return application.apply(number);
    } finally {
      Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
    }
  }

  private static void edit(Path config, String template, int edition) throws IOException {
    Path next = config.resolveSibling("next.json");
    Files.writeString(next, template.replace("EDITION", Integer.toString(edition)));
    Files.move(next, config, StandardCopyOption.ATOMIC_MOVE);
    Gauges.await(() -> Container.edition() == edition);
  }

  /** A thread that pins a loader must not get away with it by ending when it is idle. */
  private static boolean keepWeirsThreadsBusy() {
    CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    List<CompletableFuture<Boolean>> answers = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      answers.add(Container.checkLater(new Request(Addresses.bystander(1)).answeredBy(outcome)));
    }
    outcome.complete(true);
    return answers.stream().allMatch(answer -> Boolean.TRUE.equals(answer.join()));
  }

  private long liveLoaders() {
    System.gc();
    loaders.removeIf(loader -> loader.refersTo(null));
    return loaders.size();
  }
}
