package dev.weir.config;

/** What a limit can be counted per, besides headers. */
public enum KeyPart {
  OPERATION,
  DEVICE,
  ADDRESS,
  INSTANCE,
  USER
}
