package dev.weir.e2e.cluster;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.WeirCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The command line and the metrics of one running replica. */
record Operator(RunningProcess process) {
  private static final Pattern METRICS = Pattern.compile("metrics at http://127.0.0.1:(\\d+)/");

  String run(String command, String... arguments) {
    List<String> words = new ArrayList<>(List.of(command, String.valueOf(process.pid())));
    words.addAll(List.of(arguments));
    return WeirCommand.run(words.toArray(String[]::new)).requireSuccess().out();
  }

  Http http() {
    return Http.at(Integer.parseInt(process.awaitOutput(METRICS).group(1)));
  }

  long metric(String series) {
    String text = http().get("/metrics").body();
    String line =
        text.lines().filter(each -> each.startsWith(series + " ")).findAny().orElseThrow();
    return (long) Double.parseDouble(line.substring(series.length()));
  }

  long events(String outcome) {
    return metric("weir_cluster_events_total{outcome=\"" + outcome + "\"}");
  }

  void awaitConnected(boolean wanted) {
    Eventually.until(
        "connected is " + wanted, () -> (metric("weir_cluster_connected") == 1) == wanted);
  }
}
