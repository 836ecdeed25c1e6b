package dev.weir.config;

/** What a budget can be counted per. */
public enum KeyPart {
  OPERATION,
  DEVICE,
  ADDRESS,
  INSTANCE
}
