package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.Group;
import dev.weir.caller.HeaderReader;
import dev.weir.caller.HeaderText;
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
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes the keys of one limit under one config, and names them for operators.
 *
 * <p>An operation, device or user is a string, null, or else unreadable.
 */
public final class KeyMaker {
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
  public record Name(String text, Set<Long> values) {}

  final LimitConfig.Keyed config;
  final CallerResolver callers;
  final boolean perInstance;

  private final Digest digest;
  private final ToLongFunction<Object> instances;
  private final boolean perOperation;
  private final boolean perDevice;
  private final boolean perAddress;
  private final boolean perUser;
  private final Value[] sent;

  /** The addresses that count as one. */
  private final Group group;

  KeyMaker(
      LimitConfig.Keyed config,
      CallerResolver callers,
      Digest digest,
      ToLongFunction<Object> instances) {
    this.config = config;
    this.callers = callers;
    this.instances = instances;
    this.digest = digest;
    perOperation = config.per().has(KeyPart.OPERATION);
    perDevice = config.per().has(KeyPart.DEVICE) || config.per().has(KeyPart.TENANT);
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

  /** Whether only a client that has signed in can make a key of its own. */
  boolean isAuthenticated() {
    return perUser || (sent.length > 0 && sent[sent.length - 1].isLate());
  }

  /** Resolves the caller, and tells whether the limit applies to it. */
  public boolean identify(
      Caller caller, @Nullable Object peer, HeaderReader headers, @Nullable Object request) {
    callers.resolve(caller, peer, headers, request, false, false);
    return !(caller.isAllowed() && config.traits().allowable());
  }

  /** What a call is counted under. */
  public long key(
      Caller caller,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object instance,
      @Nullable Object user,
      HeaderReader headers,
      @Nullable Object request) {
    long key = perAddress ? addressOf(caller) : 0;
    if (perOperation) {
      key = with(key, operation);
    }
    if (perDevice) {
      key = with(key, device);
    }
    if (perInstance) {
      key = digest.of(instance == null ? 0 : instances.applyAsLong(instance), key);
    }
    if (perUser) {
      key = withTextOrAddress(key, user, caller);
    }
    for (Value value : sent) {
      key = withTextOrAddress(key, textOf(value, headers, request), caller);
    }
    return key;
  }

  static @Nullable String read(Value value, HeaderReader headers, @Nullable Object request) {
    return value.kind() == Value.Kind.HEADER
        ? HeaderText.firstLine(headers, request, value.name())
        : headers.valueOf(request, value);
  }

  /** A field often names an account, whose spellings must not each get a count. */
  private static @Nullable String textOf(
      Value value, HeaderReader headers, @Nullable Object request) {
    String text = read(value, headers, request);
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
  public Name nameOf(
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
      String text = textOf(value, headers, request);
      if (value.kind() == Value.Kind.PATH || value.kind() == Value.Kind.CLAIM) {
        describe(value.name(), text, parts, values);
      } else if (text != null) {
        parts.add(value.name() + "=(hidden)");
        values.add(digest.of(0, text));
      }
      byAddress |= text == null;
    }
    describe("operation", perOperation ? operation : null, parts, values);
    String deviceWord = config.per().has(KeyPart.TENANT) ? "tenant" : "device";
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
      keys.add(key(caller, null, null, null, null, HeaderReader.NONE, null));
    }
    if (!perAddress && (perClient || perDevice || perOperation) && !text.isEmpty()) {
      keys.add(key(new Caller(), text, text, null, text, (any, name) -> text, null));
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
