package dev.weir.bench.contender;

/** A peer's key for a budget. A record is cheaper than the usual joined string. */
record CallKey(String operation, String device, Object address) {
  static CallKey of(Request request, Form.KeyReader addresses) {
    return new CallKey(request.operation(), request.device(), addresses.read(request));
  }
}
