package dev.weir.agent.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.agent.status.Status;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.impl.io.HttpService;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.apache.hc.core5.http.protocol.DefaultHttpProcessor;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http.protocol.ResponseContent;
import org.apache.hc.core5.http.protocol.ResponseDate;
import org.jspecify.annotations.Nullable;

/** One HTTP request for the metrics or a probe, on a connection that is then closed. */
final class Scrape extends DefaultBHttpServerConnection {
  static final String PATH = "/metrics";
  private static final String READY = "/ready";
  private static final String STARTED = "/started";

  /** A client that is slower than this with its request loses its turn. */
  static final int PATIENCE_MILLIS = 2000;

  /** What common servers allow for a request's headers. */
  private static final Http1Config BOUNDS =
      Http1Config.custom().setMaxLineLength(8 << 10).setMaxHeaderCount(100).build();

  private Scrape() {
    super("http", BOUNDS);
  }

  static void answer(Socket client, Supplier<Status> status) throws IOException, HttpException {
    HttpService service =
        new HttpService(
            new DefaultHttpProcessor(new ResponseDate(), new ResponseContent()),
            (request, trigger, context) -> trigger.submitResponse(respond(request, status)));
    client.setSoTimeout(PATIENCE_MILLIS);
    try (Scrape connection = new Scrape()) {
      connection.bind(
          new SocketHolder(client) {
            @Override
            protected InputStream getInputStream(Socket socket) throws IOException {
              return new TimeLimitedInput(socket.getInputStream());
            }
          });
      service.handleRequest(connection, HttpCoreContext.create());
    }
  }

  private static ClassicHttpResponse respond(ClassicHttpRequest request, Supplier<Status> status)
      throws IOException {
    ClassicHttpResponse response = new BasicClassicHttpResponse(HttpStatus.SC_OK);
    response.setHeader(HttpHeaders.CONNECTION, "close");
    String path = String.valueOf(request.getPath()).split("\\?", -1)[0];
    if (!path.equals(PATH) && !path.equals(READY) && !path.equals(STARTED)) {
      response.setCode(HttpStatus.SC_NOT_FOUND);
      response.setEntity(
          new StringEntity("Try GET " + PATH + ", " + STARTED + " or " + READY + "\n"));
    } else if (!request.getMethod().equals("GET") && !request.getMethod().equals("HEAD")) {
      response.setCode(HttpStatus.SC_METHOD_NOT_ALLOWED);
      response.setHeader(HttpHeaders.ALLOW, "GET, HEAD");
    } else if (path.equals(READY)) {
      answerProbe(response, status.get().failure(), "ready");
    } else if (path.equals(STARTED)) {
      // The other gaps may last until the first login, which a pod that has not started never gets.
      ClusterStatus cluster = status.get().cluster();
      answerProbe(response, cluster == null ? null : cluster.gap(), "started");
    } else {
      ContentType type = ContentType.parse(Exposition.CONTENT_TYPE);
      response.setEntity(new ByteArrayEntity(Exposition.of(status.get()), type));
    }
    return response;
  }

  private static void answerProbe(
      ClassicHttpResponse response, @Nullable String failure, String success) {
    response.setCode(failure == null ? HttpStatus.SC_OK : HttpStatus.SC_SERVICE_UNAVAILABLE);
    response.setEntity(new StringEntity((failure == null ? success : failure) + "\n", UTF_8));
  }

  /** A socket's own time-out starts again with every byte. */
  private static final class TimeLimitedInput extends FilterInputStream {
    private long waitedNanos;

    TimeLimitedInput(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      if (waitedNanos > TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS)) {
        throw new SocketTimeoutException("no complete request");
      }
      long start = System.nanoTime();
      int count = in.read(bytes, offset, length);
      waitedNanos += System.nanoTime() - start;
      return count;
    }
  }
}
