package com.example.grpc;

import io.grpc.Server;
import io.grpc.ServerCallHandler;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;

/** A gRPC control plane. Each method answers with the number of writes made so far. */
public final class GrpcApp {
  private final AtomicInteger writes = new AtomicInteger();

  public static void main(String[] args) throws IOException, InterruptedException {
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .addService(new GrpcApp().service())
            .intercept(new DeviceAuth())
            .build()
            .start();
    System.out.println("listening on " + server.getPort());
    server.awaitTermination();
  }

  private ServerServiceDefinition service() {
    ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(Admin.SERVICE);
    service.addMethod(Admin.method("GetConfig"), answering(writes::get));
    for (String write : List.of("PatchConfig", "InstallPlugin")) {
      service.addMethod(Admin.method(write), answering(writes::incrementAndGet));
    }
    return service.build();
  }

  private static ServerCallHandler<String, String> answering(IntSupplier answer) {
    return ServerCalls.asyncUnaryCall(
        (request, response) -> {
          response.onNext(Integer.toString(answer.getAsInt()));
          response.onCompleted();
        });
  }
}
