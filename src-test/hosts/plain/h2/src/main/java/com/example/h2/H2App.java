package com.example.h2;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Scanner;
import org.h2.tools.Server;

/**
 * H2's TCP server. For each "DATABASE PASSWORD" on standard input, it logs in to itself over TCP.
 */
public final class H2App {
  public static void main(String[] args) throws SQLException {
    System.setProperty("h2.bindAddress", "127.0.0.1");
    // H2's own pause after a wrong password grows to 4 s.
    System.setProperty("h2.delayWrongPasswordMin", "0");
    DriverManager.getConnection("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1", "alice", "right").close();
    int port = Server.createTcpServer("-tcpPort", "0").start().getPort();
    for (Scanner in = new Scanner(System.in); in.hasNext(); ) {
      System.out.println("login: " + logIn(port, in.next(), in.next()));
    }
  }

  private static String logIn(int port, String database, String password) {
    try {
      DriverManager.getConnection(
              "jdbc:h2:tcp://127.0.0.1:" + port + "/mem:" + database, "alice", password)
          .close();
      return "ok";
    } catch (SQLException e) {
      return "error " + e.getErrorCode();
    }
  }
}
