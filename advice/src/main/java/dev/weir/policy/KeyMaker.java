package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.FirstHeaderLine;
import dev.weir.caller.Group;
import dev.weir.caller.HeaderReader;
import dev.weir.config.KeyPart;
import dev.weir.config.LimitConfig;
import dev.weir.config.Printable;
import dev.weir.config.Value;
import dev.weir.limit.Digest;
import dev.weir.limit.lockout.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the keys of one limit under one config, and names them for operators.
 *
 * <p>An operation, device or user is a string, null, or else unreadable.
 */
final class KeyMaker {
  /** Bounds what is kept of a client's text, and the width of a line of status. */
  private static final int MAX_SHOWN = 64;

  // In place of text. Each gets a count of its own.
  private static final long ABSENT = -1;
  private static final long UNREADABLE = -2;

  /**
   * A key for people.
   *
   * @param values the digest of each part's text, by which an operator can name the key
   */
  record Name(String text, Set<Long> values) {}

  private final Digest digest;
  private final boolean perOperation;
  private final boolean perDevice;
  private final String deviceWord;
  private final boolean perAddress;
  private final boolean perInstance;
  private final boolean perUser;
  private final Value[] sent;

  /** The addresses that count as one. */
  private final Group group;

  KeyMaker(LimitConfig.Keyed config, Digest digest) {
    this.digest = digest;
    perOperation = config.per().has(KeyPart.OPERATION);
    perDevice = config.per().has(KeyPart.DEVICE) || config.per().has(KeyPart.TENANT);
    deviceWord = config.per().has(KeyPart.TENANT) ? "tenant" : "device";
    perAddress = config.per().hasCaller();
    perInstance = config.per().has(KeyPart.INSTANCE);
    perUser = config.per().has(KeyPart.USER);
    sent = config.per().values().toArray(new Value[0]);
    if (perAddress && !config.per().has(KeyPart.ADDRESS)) {
      group = Group.SITE;
    } else {
      group = config.traits().resistsRotation() ? Group.FAMILY : Group.SELF;
    }
  }

  boolean perInstance() {
    return perInstance;
  }

  /** Whether only a client that has signed in can make a key of its own. */
  boolean isAuthenticated() {
    return perUser || (sent.length > 0 && sent[sent.length - 1].isLate());
  }

  /** The parts of a key that only a binding knows, with the address. */
  long ofCall(
      Caller caller, @Nullable Object operation, @Nullable Object device, long instanceNumber) {
    long key = perAddress ? addressOf(caller) : 0;
    if (perOperation) {
      key = with(key, operation);
    }
    if (perDevice) {
      key = with(key, device);
    }
    return perInstance ? digest.of(instanceNumber, key) : key;
  }

  /** Completes the result of {@link #ofCall}. */
  long withClient(
      long soFar,
      Caller caller,
      @Nullable Object user,
      HeaderReader headers,
      @Nullable Object request) {
    long key = perUser ? withTextOrAddress(soFar, user, caller) : soFar;
    for (Value value : sent) {
      key = withTextOrAddress(key, textOf(value, caller, headers, request), caller);
    }
    return key;
  }

  static @Nullable String read(
      Value value, Caller caller, HeaderReader headers, @Nullable Object request) {
    return value.kind() == Value.Kind.HEADER
        ? FirstHeaderLine.of(headers, request, value.name(), caller)
        : headers.valueOf(request, value);
  }

  /** A field often names an account, whose spellings must not each get a count. */
  private static @Nullable String textOf(
      Value value, Caller caller, HeaderReader headers, @Nullable Object request) {
    String text = read(value, caller, headers, request);
    return text != null && value.kind() == Value.Kind.FIELD ? Names.fold(text) : text;
  }

  private long with(long key, @Nullable Object part) {
    return part instanceof String text
        ? digest.of(key, text)
        : digest.of(part == null ? ABSENT : UNREADABLE, key);
  }

  private long withTextOrAddress(long key, @Nullable Object part, Caller caller) {
    return part instanceof String text && !text.isEmpty()
        ? digest.of(key, text)
        : digest.of(addressOf(caller), key);
  }

  private long addressOf(Caller caller) {
    return group != Group.SELF && caller.isIn(group)
        ? digest.of(caller.highOf(group), caller.lowOf(group))
        : digest.of(caller.high(), caller.low());
  }

  /** A value other than a segment or a claim may be a secret, so only its digest is kept. */
  Name nameOf(
      Caller caller,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object user,
      HeaderReader headers,
      @Nullable Object request) {
    List<String> parts = new ArrayList<>();
    Set<Long> values = new HashSet<>();
    boolean byAddress = perAddress;
    if (perUser) {
      byAddress |= !describe("user", user, parts, values);
    }
    for (Value value : sent) {
      String text = textOf(value, caller, headers, request);
      if (value.kind() == Value.Kind.PATH || value.kind() == Value.Kind.CLAIM) {
        describe(value.name(), text, parts, values);
      } else if (text != null) {
        parts.add(value.name() + "=(hidden)");
        values.add(digest.of(0, text));
      }
      byAddress |= text == null;
    }
    describe("operation", perOperation ? operation : null, parts, values);
    describe(deviceWord, perDevice ? device : null, parts, values);
    if (byAddress) {
      CallerId family = group == Group.SELF ? null : caller.id().group(group);
      parts.add("address=" + (family == null ? caller.id() : family));
      values.add(addressOf(caller));
    }
    String nameless = perInstance ? "an instance" : "everyone";
    return new Name(parts.isEmpty() ? nameless : String.join(" ", parts), Set.copyOf(values));
  }

  private boolean describe(
      String part, @Nullable Object value, List<String> parts, Set<Long> values) {
    if (!(value instanceof String text) || text.isEmpty()) {
      return false;
    }
    parts.add(part + "=" + Printable.masked(text, MAX_SHOWN));
    values.add(digest.of(0, text));
    return true;
  }

  /** Whether an operator's text is a part of a key that has been named. */
  boolean isPartOf(Name name, String text) {
    Caller caller = callerNamed(text);
    return name.values().contains(digest.of(0, text))
        || (caller != null && name.values().contains(addressOf(caller)));
  }

  /** The keys that consist of nothing but what an operator's text names. */
  List<Long> keysOf(String text) {
    List<Long> keys = new ArrayList<>();
    boolean perClient = perUser || sent.length > 0;
    Caller caller = callerNamed(text);
    if (caller != null && (perAddress || perClient)) {
      keys.add(withClient(ofCall(caller, null, null, 0), caller, null, HeaderReader.NONE, null));
    }
    if (!perAddress && (perClient || perDevice || perOperation) && !text.isEmpty()) {
      Caller nobody = new Caller();
      keys.add(withClient(ofCall(nobody, text, text, 0), nobody, text, (any, name) -> text, null));
    }
    return keys;
  }

  private static @Nullable Caller callerNamed(String text) {
    CallerId id = CallerId.parse(text);
    if (id == null) {
      return null;
    }
    Caller caller = new Caller();
    caller.set(id);
    return caller;
  }
}
