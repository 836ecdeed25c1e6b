package dev.weir.config;

/** What a limit can be counted per, besides the values of a request. */
public enum KeyPart {
  OPERATION,
  DEVICE,
  /** Another name for the part that {@link #DEVICE} is, so a limit has only one of them. */
  TENANT,
  ADDRESS,
  /** An IPv4 /24, or an IPv6 /48. */
  NETWORK,
  INSTANCE,
  USER
}
