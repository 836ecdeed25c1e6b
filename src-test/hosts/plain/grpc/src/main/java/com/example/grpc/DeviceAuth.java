package com.example.grpc;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.util.Map;

/** Admits calls that carry a known device's token, and tells handlers which device it is. */
final class DeviceAuth implements ServerInterceptor {
  static final Metadata.Key<String> TOKEN =
      Metadata.Key.of("device-token", Metadata.ASCII_STRING_MARSHALLER);

  static final Context.Key<String> DEVICE = Context.key("device");

  private static final Map<String, String> DEVICES =
      Map.of("laptop-token", "laptop", "phone-token", "phone");

  @Override
  public <Q, R> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
    String device = DEVICES.get(String.valueOf(headers.get(TOKEN)));
    if (device == null) {
      call.close(Status.UNAUTHENTICATED, new Metadata());
      return new ServerCall.Listener<>() {};
    }
    return Contexts.interceptCall(Context.current().withValue(DEVICE, device), call, headers, next);
  }
}
