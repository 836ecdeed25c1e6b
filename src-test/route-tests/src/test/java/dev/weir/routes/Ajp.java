package dev.weir.routes;

import dev.weir.harness.Eventually;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** Speaks AJP 1.3 to a port on loopback, as a web server does for its clients. */
final class Ajp {
  private static final int MAGIC = 0x1234;
  private static final int FORWARD_REQUEST = 2;
  private static final int GET = 2;
  private static final int SECRET = 0x0c;
  private static final int END_OF_ATTRIBUTES = 0xff;

  /** The magic number, the length and the type of the packet that has the status. */
  private static final int BEFORE_STATUS = 5;

  private Ajp() {}

  /**
   * Returns the status. The addresses are text, and are never dialled.
   *
   * @param forwardedFor what the client has written into that header
   */
  static int get(int port, String path, String client, String forwardedFor) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream request = new DataOutputStream(bytes);
    request.write(FORWARD_REQUEST);
    request.write(GET);
    strings(request, "HTTP/1.1", path, client, client, "site");
    request.writeShort(80);
    request.writeBoolean(false);
    request.writeShort(2);
    strings(request, "Host", "site", "X-Forwarded-For", forwardedFor);
    request.write(SECRET);
    strings(request, "shared");
    request.write(END_OF_ATTRIBUTES);
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout((int) Eventually.PATIENCE.toMillis());
      DataOutputStream out = new DataOutputStream(socket.getOutputStream());
      out.writeShort(MAGIC);
      out.writeShort(bytes.size());
      bytes.writeTo(out);
      DataInputStream in = new DataInputStream(socket.getInputStream());
      in.skipNBytes(BEFORE_STATUS);
      return in.readUnsignedShort();
    }
  }

  private static void strings(DataOutputStream out, String... strings) throws IOException {
    for (String string : strings) {
      out.writeUTF(string);
      out.write(0);
    }
  }
}
