package com.example.stores;

import static org.springframework.security.config.Customizer.withDefaults;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.ldap.core.support.LdapContextSource;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.jdbc.JdbcDaoImpl;
import org.springframework.security.ldap.authentication.BindAuthenticator;
import org.springframework.security.ldap.authentication.LdapAuthenticationProvider;
import org.springframework.security.ldap.search.FilterBasedLdapUserSearch;
import org.springframework.security.web.SecurityFilterChain;

/** Stores with their own idea of what one name is. Both also find a user by e-mail address. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty("ldap.url")
class RealStores {
  /** It has alice0 to alice9, and ignores accents and letter case as MariaDB does by default. */
  @Bean
  SecurityFilterChain database(HttpSecurity http, JdbcTemplate sql) throws Exception {
    sql.execute(
        """
        set collation english strength primary;
        create table users as select 'alice' || x as name from system_range(0, 9)
        """);
    JdbcDaoImpl users = new JdbcDaoImpl();
    users.setJdbcTemplate(sql);
    users.setUsersByUsernameQuery(
        """
        select name, '{noop}' || name || '-password', true from users
        where trim(?) in (name, name || '@example.org')
        """);
    users.setAuthoritiesByUsernameQuery("select name, 'user' from users where name = ?");
    return basic(http, "/database/**", new DaoAuthenticationProvider(users));
  }

  @Bean
  SecurityFilterChain directory(HttpSecurity http, @Value("${ldap.url}") String url)
      throws Exception {
    LdapContextSource server = new LdapContextSource();
    server.setUrl(url);
    server.setUserDn("cn=reader");
    server.setPassword("reader-password");
    server.afterPropertiesSet();
    BindAuthenticator binder = new BindAuthenticator(server);
    binder.setUserSearch(
        new FilterBasedLdapUserSearch("dc=example", "(|(uid={0})(mail={0}))", server));
    return basic(http, "/directory/**", new LdapAuthenticationProvider(binder));
  }

  private static SecurityFilterChain basic(
      HttpSecurity http, String paths, AuthenticationProvider store) throws Exception {
    return http.securityMatcher(paths)
        .authenticationManager(new ProviderManager(store))
        .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
        .httpBasic(withDefaults())
        .build();
  }
}
