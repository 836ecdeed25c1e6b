package com.example.tomcat;

import com.example.users.UserStore;
import java.io.UncheckedIOException;
import java.security.Principal;
import org.apache.catalina.realm.RealmBase;

/** Like Tomcat's database and directory realms, it rejects everyone during an outage. */
final class StoreRealm extends RealmBase {
  static final String ROLE = "user";

  private final UserStore users;

  StoreRealm(UserStore users) {
    this.users = users;
  }

  @Override
  public Principal authenticate(String user, String password) {
    try {
      return users.check(user, password) ? getPrincipal(user) : null;
    } catch (UncheckedIOException outage) {
      return null;
    }
  }

  @Override
  public boolean isAvailable() {
    return users.isUp();
  }

  /** Only Tomcat 8.5 asks for it. */
  protected String getName() {
    return "store";
  }

  @Override
  protected String getPassword(String user) {
    return null;
  }

  @Override
  protected Principal getPrincipal(String user) {
    return () -> user;
  }

  @Override
  protected boolean hasRoleInternal(Principal user, String role) {
    return role.equals(ROLE);
  }
}
