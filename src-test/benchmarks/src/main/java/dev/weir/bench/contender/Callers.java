package dev.weir.bench.contender;

import java.net.InetSocketAddress;
import java.util.Arrays;

/**
 * Makes the requests of numbered callers. The first few are regulars, whose addresses are prepared;
 * any higher number is a stranger, whose address is worked out on the spot.
 */
public final class Callers {
  private static final String[] HEADERS = {
    "Host", "gateway.example", "User-Agent", "client/1.0", "Accept", "*/*"
  };
  private static final Texts PROXY = new Texts(1, i -> Form.NEAR_PROXY);
  private static final Texts WRITE = new Texts(1, i -> "config.patch");
  private static final Texts READ = new Texts(1, i -> "sessions.list");

  /** Few enough to stay in the processor's cache; the address tells their users apart. */
  static final int DEVICE_COUNT = 256;

  private static final Texts DEVICES =
      new Texts(DEVICE_COUNT, i -> "device-%08x".formatted(i * Addresses.SCATTER));

  private static final int CALLERS_PER_PLAN = 1600;

  private static final int PORT = 50_000;

  private final Form form;
  private final int port;
  private final int regulars;
  private final boolean socket;
  private final Texts texts;
  private final Texts nextDoor;
  private final Texts accounts;
  private final Texts plans;
  private final InetSocketAddress[] sockets;

  public Callers(Form form, int regulars) {
    this(form, regulars, PORT);
  }

  Callers(Form form, int regulars, int port) {
    this.form = form;
    this.port = port;
    this.regulars = regulars;
    socket = form == Form.IPV4_SOCKET || form == Form.IPV6_SOCKET;
    texts = new Texts(socket ? 0 : regulars, i -> Addresses.text(form, i, port));
    nextDoor = new Texts(regulars / 2, Addresses::nextDoor);
    accounts = new Texts(regulars, Callers::name);
    plans = new Texts(plansOf(regulars), Callers::plan);
    sockets = new InetSocketAddress[socket ? regulars : 0];
    Arrays.setAll(sockets, i -> Addresses.socket(form, i, port));
  }

  public Request rightLogin(int number) {
    return request(number, "", Host.SECRET, "", "");
  }

  public Request wrongLogin(int number) {
    return request(number, "", "guess", "", "");
  }

  /** Each caller has an account of its own. */
  public Request rightSignIn(int number) {
    return request(number, account(number), Host.SECRET, "", "");
  }

  /**
   * Each account has two addresses of one IPv4 network, which it uses in turn. So its place is
   * familiar, but no login repeats the one before it. Once {@link #residentSignIn} has given both
   * addresses credit, each login is written down as a visit.
   */
  public Request returningSignIn(int number) {
    return signInAtPair(number, number % (regulars / 2));
  }

  /** From the same address, each to an account of its own. */
  public Request residentSignIn(int number) {
    return signInAtPair(number, number);
  }

  private Request signInAtPair(int number, int user) {
    int owner = number % (regulars / 2);
    Object address = number == owner ? address(owner) : nextDoor.fresh(owner);
    return new Request(address, HEADERS, account(user), Host.SECRET, "", "", number, null);
  }

  public Request wrongSignIn(int number) {
    return wrongSignIn(number, "guess");
  }

  public Request wrongSignIn(int number, String password) {
    return request(number, account(number), password, "", "");
  }

  /** A user whose token is the name of a plan. */
  public Request subscriber(int number) {
    return request(number, account(number), plans.fresh(number % plansOf(regulars)), "", "");
  }

  Request trialUser(int number) {
    return request(number, account(number), Rules.TRIAL_PLAN, "", "");
  }

  public static int plansOf(int regulars) {
    return regulars / CALLERS_PER_PLAN;
  }

  static String plan(int number) {
    return "plan" + number;
  }

  /** An RPC that budgets cover. */
  public Request write(int number) {
    return request(number, "", "", WRITE.fresh(0), DEVICES.fresh(number % DEVICE_COUNT));
  }

  /** An RPC that {@code controlPlane} does not cover. */
  public Request read(int number) {
    return request(number, "", "", READ.fresh(0), DEVICES.fresh(number % DEVICE_COUNT));
  }

  private Request request(
      int number, String account, String token, String operation, String device) {
    Object address = address(number);
    if (form != Form.PROXIED) {
      return new Request(address, HEADERS, account, token, operation, device, number, null);
    }
    String[] headers = Arrays.copyOf(HEADERS, HEADERS.length + 2);
    headers[HEADERS.length] = Request.FORWARDED_FOR;
    headers[HEADERS.length + 1] = (String) address;
    return new Request(PROXY.fresh(0), headers, account, token, operation, device, number, null);
  }

  private String account(int number) {
    return number < regulars ? accounts.fresh(number) : name(number);
  }

  static String name(int number) {
    return "user" + number;
  }

  private Object address(int number) {
    if (number < regulars) {
      return socket ? sockets[number] : texts.fresh(number);
    }
    return socket ? Addresses.socket(form, number, port) : Addresses.text(form, number, port);
  }
}
