package dev.weir.servers.shiro;

import java.lang.reflect.Proxy;
import java.net.ConnectException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Map;
import javax.security.sasl.SaslException;
import javax.sql.DataSource;
import org.apache.shiro.authc.AuthenticationInfo;
import org.apache.shiro.authc.AuthenticationToken;
import org.apache.shiro.authc.IncorrectCredentialsException;
import org.apache.shiro.realm.AuthenticatingRealm;
import org.apache.shiro.realm.jdbc.JdbcRealm;

/** Realms whose stores fail with the types that both a denial and an outage have. */
public final class Stores {
  static final Map<String, Exception> DENIALS =
      Map.of(
          "mysql", new SQLException("Access denied", "28000", 1045),
          "postgresql", new SQLException("password authentication failed", "28P01"),
          "oracle", new SQLException("ORA-01017", "72000", 1017),
          "sql-server", new SQLException("Login failed", "S0001", 18456),
          "sasl", new SaslException("Authentication failed"));

  static final Map<String, Exception> OUTAGES =
      Map.of(
          "unreachable", new SQLException("Connection refused", "08001"),
          "stateless", new SQLException("closed"),
          "pool",
              new SQLTransientConnectionException("no connection", "28000", DENIALS.get("mysql")),
          "sasl-unreachable", new SaslException("no answer", new ConnectException()));

  private Stores() {}

  /** Checks a password by signing in with it. The user's name picks the store's failure. */
  public static final class SigningIn extends AuthenticatingRealm {
    @Override
    protected AuthenticationInfo doGetAuthenticationInfo(AuthenticationToken token) {
      Object user = token.getPrincipal();
      throw new IncorrectCredentialsException(DENIALS.getOrDefault(user, OUTAGES.get(user)));
    }
  }

  /** Shiro's own realm, once the database no longer takes the application's password. */
  public static final class ShutOut extends JdbcRealm {
    public ShutOut() {
      setDataSource(
          (DataSource)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {DataSource.class},
                  (source, method, arguments) -> {
                    throw DENIALS.get("mysql");
                  }));
    }
  }
}
