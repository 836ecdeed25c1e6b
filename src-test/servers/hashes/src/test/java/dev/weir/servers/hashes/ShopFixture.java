package dev.weir.servers.hashes;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.WeirCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** A {@link Shop} under Weir, and its clients. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ShopFixture {
  final int port = Ports.free();
  @AutoClose final RunningProcess server;
  private int networks;

  ShopFixture(String more) {
    server =
        Jvm.launching("-cp", System.getProperty("java.class.path"), Shop.class.getName())
            .agentConfig(
                "{ presets: 'auto', gateway: { trustedProxies: ['127.0.0.1'] }, " + more + " }")
            .args(Integer.toString(port))
            .start();
  }

  @BeforeAll
  void awaitServer() {
    server.awaitOutput("listening");
  }

  /** Each is in a network of its own. Its address is header text, never dialled. */
  Http stranger() {
    networks++;
    return Http.at(port).forwardedFor("2001:db8:%x::1".formatted(networks));
  }

  static Reply send(Http client, String path, String user, String password) {
    return client.postForm(path, "user=" + user + "&password=" + password);
  }

  static int signIn(Http client, String path, String user) {
    return send(client, path, user, "right-" + user).status();
  }

  static List<Integer> statuses(int count, IntFunction<Reply> request) {
    return IntStream.range(0, count).mapToObj(request).map(Reply::status).toList();
  }

  static long checked(int count, IntFunction<Reply> request) {
    return statuses(count, request).stream().filter(status -> status != 429).count();
  }

  /** Of 30 guesses from as many networks, how many are checked. */
  long guessAt(String path, String user) {
    return checked(30, i -> send(stranger(), path, user, user + "-guess" + i));
  }

  String command(String name, String... options) {
    List<String> args = new ArrayList<>(List.of(name));
    args.addAll(List.of(options));
    args.add("" + server.pid());
    return WeirCommand.run(args.toArray(String[]::new)).requireSuccess().out();
  }
}
