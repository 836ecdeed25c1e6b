package com.example.jetty;

import com.example.users.UserStore;
import java.util.List;
import org.eclipse.jetty.security.AbstractLoginService;
import org.eclipse.jetty.security.RolePrincipal;
import org.eclipse.jetty.security.UserPrincipal;

/** Looks passwords up in the store, and throws during an outage. */
final class StoreLoginService extends AbstractLoginService {
  private final UserStore users;

  StoreLoginService(UserStore users) {
    this.users = users;
    setName("example");
  }

  @Override
  protected UserPrincipal loadUserInfo(String user) {
    return new UserPrincipal(user, null) {
      @Override
      public boolean authenticate(Object password) {
        return users.check(user, (String) password);
      }
    };
  }

  @Override
  protected List<RolePrincipal> loadRoleInfo(UserPrincipal user) {
    return List.of(new RolePrincipal("user"));
  }
}
