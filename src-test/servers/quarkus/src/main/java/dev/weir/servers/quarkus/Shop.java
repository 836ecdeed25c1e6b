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
import jakarta.ws.rs.core.Response;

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

  @POST
  @Path("door")
  public Response door(@FormParam("username") String name, @FormParam("password") String password) {
    return Response.status(password.equals("secret-of-" + name) ? 200 : 401).build();
  }

  @POST
  @Path("door-reactive")
  public Uni<Response> reactiveDoor(
      @FormParam("username") String name, @FormParam("password") String password) {
    return Uni.createFrom().item(door(name, password));
  }

  private static UsernamePasswordAuthenticationRequest request(String name, String password) {
    return new UsernamePasswordAuthenticationRequest(
        name, new PasswordCredential(password.toCharArray()));
  }
}
