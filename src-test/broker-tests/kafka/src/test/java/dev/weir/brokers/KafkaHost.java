package dev.weir.brokers;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import javax.security.sasl.AuthenticationException;
import kafka.Kafka;
import org.apache.kafka.common.security.plain.internals.PlainServerCallbackHandler;

/** Kafka, and a PLAIN callback handler whose user store can be down or slow. */
public final class KafkaHost extends PlainServerCallbackHandler {
  /** The store takes its time over names that begin with this. */
  static final String SLOW = "slow";

  /** The store says no to this name with an exception, as one that speaks SASL itself does. */
  static final String DENIED = "denied";

  private static volatile boolean storeIsUp = true;

  public static void main(String[] args) {
    new Thread(() -> StoreSwitch.listen(up -> storeIsUp = up)).start();
    Kafka.main(args);
  }

  @Override
  protected boolean authenticate(String user, char[] password) throws IOException {
    if (!storeIsUp) {
      throw new IOException("the user store is down");
    }
    if (user.equals(DENIED)) {
      throw new AuthenticationException("wrong password");
    }
    if (user.startsWith(SLOW)) {
      LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
    }
    return new String(password).equals(Login.passwordOf(user));
  }
}
