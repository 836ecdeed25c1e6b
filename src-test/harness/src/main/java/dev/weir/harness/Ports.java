package dev.weir.harness;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Ports on the loopback address. */
public final class Ports {
  // Below the ports that a system gives to servers that ask for port 0.
  private static final int FIRST = 20_000;
  private static final int END = 32_000;

  /** Tests run in several JVMs at once. Each claims a port by holding its UDP namesake open. */
  private static final List<DatagramSocket> CLAIMS = new ArrayList<>();

  private Ports() {}

  /** A free port that no other test is given. */
  public static synchronized int free() {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    for (int port = FIRST + CLAIMS.size(); port < END; port++) {
      try {
        CLAIMS.add(new DatagramSocket(port, loopback));
        new ServerSocket(port, 1, loopback).close();
        return port;
      } catch (IOException taken) {
        // The next one is tried.
      }
    }
    throw new IllegalStateException("no port from " + FIRST + " to " + END + " is free");
  }

  public static void awaitListening(int port) {
    Eventually.until("a server listens on port " + port, () -> isListening(port));
  }

  public static boolean isListening(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException refused) {
      return false;
    }
  }
}
