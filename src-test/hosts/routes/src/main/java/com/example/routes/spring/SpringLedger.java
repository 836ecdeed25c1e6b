package com.example.routes.spring;

import com.example.routes.common.Ledger;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import org.springframework.context.annotation.Profile;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.SessionAttribute;

/** One login through each of Spring MVC's ways to read a request, and a login in two steps. */
@RestController
@Profile("ledger")
@RequestMapping("/ledger")
public class SpringLedger {
  /** Bound through its constructor. */
  public record Login(String user, String pass) {}

  /** Bound through its setters, for which Spring knows more spellings. */
  public static final class Bean {
    private String user;
    private String pass;

    public void setUser(String user) {
      this.user = user;
    }

    public void setPass(String pass) {
      this.pass = pass;
    }
  }

  @RequestMapping("/login/model")
  ResponseEntity<Void> model(@ModelAttribute("login") Login login) {
    return check(login.user(), login.pass());
  }

  @RequestMapping("/login/bean")
  ResponseEntity<Void> bean(@ModelAttribute("login") Bean login) {
    return check(login.user, login.pass);
  }

  @RequestMapping("/login/param")
  ResponseEntity<Void> param(HttpServletRequest request) {
    return check(request.getParameter("user"), request.getParameter("pass"));
  }

  @RequestMapping("/login/json")
  ResponseEntity<Void> json(@RequestBody Login login) {
    return check(login.user(), login.pass());
  }

  @RequestMapping("/name")
  void name(@RequestParam("user") String user, HttpSession session) {
    session.setAttribute("pending", user);
  }

  @RequestMapping({"/otp", "/password"})
  ResponseEntity<Void> secondStep(
      @SessionAttribute(name = "pending", required = false) String user,
      @RequestParam("pass") String secret) {
    return check(user, secret);
  }

  @RequestMapping("/checks")
  ResponseEntity<Void> checks() {
    return ResponseEntity.ok().header("X-Checks", Ledger.drain()).build();
  }

  private static ResponseEntity<Void> check(String user, String secret) {
    return ResponseEntity.status(Ledger.check(user, secret)).build();
  }
}
