package dev.weir.config;

/** What a limit can be counted per, besides headers. */
public enum KeyPart {
  OPERATION,
  DEVICE,
  /** Another name for the part that {@link #DEVICE} is, so a limit has only one of them. */
  TENANT,
  ADDRESS,
  INSTANCE,
  USER
}
