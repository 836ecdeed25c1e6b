package dev.weir.servers.quarkus;

import io.quarkus.elytron.security.common.BcryptUtil;
import io.quarkus.security.Authenticated;
import io.quarkus.security.credential.PasswordCredential;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.request.UsernamePasswordAuthenticationRequest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** A Quarkus application whose users are in LDAP. */
@Path("/")
public class Shop {
  @Inject IdentityProviderManager identities;

  @GET
  @Path("basic/page")
  @Authenticated
  public String page() {
    return "page";
  }

  @POST
  @Path("own/login")
  public Uni<String> login(
      @FormParam("username") String name, @FormParam("password") String password) {
    return identities.authenticate(request(name, password)).replaceWith("welcome");
  }

  @POST
  @Path("own/blocking")
  public String loginBlocking(
      @FormParam("username") String name, @FormParam("password") String password) {
    return identities.authenticateBlocking(request(name, password)).getPrincipal().getName();
  }

  @POST
  @Path("by-hand")
  public boolean checkByHand(@FormParam("password") String password) {
    return BcryptUtil.matches(password, BcryptUtil.bcryptHash("right", 4));
  }

  private static UsernamePasswordAuthenticationRequest request(String name, String password) {
    return new UsernamePasswordAuthenticationRequest(
        name, new PasswordCredential(password.toCharArray()));
  }
}
