package com.example.grpc;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.net.InetSocketAddress;

/** {@code PORT (DEVICE METHOD TIMES)...}: prints the last answer of each run of calls. */
public final class AdminClient {
  private static final Metadata.Key<String> PUSHBACK =
      Metadata.Key.of("grpc-retry-pushback-ms", Metadata.ASCII_STRING_MARSHALLER);

  private AdminClient() {}

  public static void main(String[] args) {
    InetSocketAddress server = new InetSocketAddress("127.0.0.1", Integer.parseInt(args[0]));
    ManagedChannel channel = NettyChannelBuilder.forAddress(server).usePlaintext().build();
    for (int run = 1; run < args.length; run += 3) {
      String answer = "";
      for (int i = 0; i < Integer.parseInt(args[run + 2]); i++) {
        answer = call(asDevice(channel, args[run]), args[run + 1]);
      }
      System.out.println(answer);
    }
    channel.shutdownNow();
  }

  private static Channel asDevice(Channel channel, String device) {
    Metadata headers = new Metadata();
    headers.put(DeviceAuth.TOKEN, device + "-token");
    return ClientInterceptors.intercept(
        channel, MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  private static String call(Channel channel, String method) {
    try {
      return "OK "
          + ClientCalls.blockingUnaryCall(channel, Admin.method(method), CallOptions.DEFAULT, "{}");
    } catch (StatusRuntimeException e) {
      return e.getMessage() + ", pushback " + e.getTrailers().get(PUSHBACK);
    }
  }
}
