package dev.weir.servers.hashes;

import cn.hutool.crypto.digest.DigestUtil;
import com.lambdaworks.crypto.SCryptUtil;
import com.password4j.BcryptFunction;
import com.password4j.Password;
import de.mkammerer.argon2.Argon2Factory;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.apache.catalina.CredentialHandler;
import org.apache.catalina.realm.DigestCredentialHandlerBase;
import org.apache.catalina.realm.MessageDigestCredentialHandler;
import org.apache.catalina.realm.SecretKeyCredentialHandler;
import org.apache.shiro.authc.SimpleAuthenticationInfo;
import org.apache.shiro.authc.UsernamePasswordToken;
import org.apache.shiro.authc.credential.CredentialsMatcher;
import org.apache.shiro.authc.credential.DefaultPasswordService;
import org.apache.shiro.authc.credential.HashedCredentialsMatcher;
import org.apache.shiro.authc.credential.PasswordMatcher;
import org.apache.shiro.crypto.hash.DefaultHashService;
import org.apache.shiro.crypto.hash.Sha256Hash;
import org.apache.shiro.crypto.hash.format.Shiro1CryptFormat;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.jasypt.util.password.BasicPasswordEncryptor;
import org.mindrot.jbcrypt.BCrypt;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.MessageDigestPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.crypto.password.Pbkdf2PasswordEncoder;
import org.springframework.security.crypto.password.Pbkdf2PasswordEncoder.SecretKeyFactoryAlgorithm;
import org.springframework.security.crypto.scrypt.SCryptPasswordEncoder;

/** Each library as its manual says to call it, at the lowest cost that it takes. */
@SuppressWarnings("deprecation") // Old applications still have digests.
enum Library {
  SPRING_BCRYPT(new BCryptPasswordEncoder(4)),
  SPRING_ARGON(new Argon2PasswordEncoder(16, 32, 1, 8, 1)),
  SPRING_SCRYPT(new SCryptPasswordEncoder(2, 1, 1, 32, 16)),
  SPRING_PBKDF(
      new Pbkdf2PasswordEncoder("", 16, 1, SecretKeyFactoryAlgorithm.PBKDF2WithHmacSHA256)),
  SPRING_DIGEST(new MessageDigestPasswordEncoder("SHA-256")),
  JBCRYPT(Library::bcrypt, BCrypt::checkpw),
  HUTOOL(
      password -> cn.hutool.crypto.digest.BCrypt.hashpw(password, BCrypt.gensalt(4)),
      DigestUtil::bcryptCheck),
  FAVRE(
      password ->
          at.favre.lib.crypto.bcrypt.BCrypt.withDefaults().hashToString(4, password.toCharArray()),
      (sent, hash) ->
          at.favre.lib.crypto.bcrypt.BCrypt.verifyer().verify(sent.toCharArray(), hash).verified),
  PASSWORD_FOR_JAVA(
      password -> Password.hash(password).with(BcryptFunction.getInstance(4)).getResult(),
      (sent, hash) -> Password.check(sent, hash).with(BcryptFunction.getInstanceFromHash(hash))),
  BOUNCY_CASTLE(
      password -> OpenBSDBCrypt.generate(password.toCharArray(), SecureRandom.getSeed(16), 4),
      (sent, hash) -> OpenBSDBCrypt.checkPassword(hash, sent.toCharArray())),
  ARGON_JVM(
      password -> Argon2Factory.create().hash(1, 8, 1, password.toCharArray()),
      (sent, hash) -> Argon2Factory.create().verify(hash, sent.toCharArray())),
  SCRYPT(password -> SCryptUtil.scrypt(password, 2, 1, 1), SCryptUtil::check),
  JASYPT(
      password -> new BasicPasswordEncryptor().encryptPassword(password),
      (sent, hash) -> new BasicPasswordEncryptor().checkPassword(sent, hash)),
  SHIRO_SERVICE(
      Library::shiro, (sent, hash) -> new DefaultPasswordService().passwordsMatch(sent, hash)),
  SHIRO_MATCHER(Library::shiro, (sent, hash) -> matches(new PasswordMatcher(), sent, hash)),
  SHIRO_DIGEST(
      password -> new Sha256Hash(password).toHex(),
      (sent, hash) -> matches(new HashedCredentialsMatcher("SHA-256"), sent, hash)),
  TOMCAT_DIGEST(tomcat(MessageDigestCredentialHandler::new, "SHA-256")),
  TOMCAT_PBKDF(tomcat(SecretKeyCredentialHandler::new, "PBKDF2WithHmacSHA256"));

  private final UnaryOperator<String> hash;
  private final BiPredicate<String, String> check;

  Library(PasswordEncoder encoder) {
    this(encoder::encode, encoder::matches);
  }

  Library(CredentialHandler handler) {
    this(handler::mutate, handler::matches);
  }

  Library(UnaryOperator<String> hash, BiPredicate<String, String> check) {
    this.hash = hash;
    this.check = check;
  }

  String hash(String password) {
    return hash.apply(password);
  }

  boolean accepts(String sent, String stored) {
    return check.test(sent, stored);
  }

  private static String shiro(String password) {
    DefaultHashService digests = new DefaultHashService();
    digests.setDefaultAlgorithmName("SHA-256");
    digests.setParameters(Map.of("SimpleHash.iterations", 1));
    DefaultPasswordService service = new DefaultPasswordService();
    service.setHashService(digests);
    service.setHashFormat(new Shiro1CryptFormat());
    return service.encryptPassword(password);
  }

  private static boolean matches(CredentialsMatcher matcher, String sent, String hash) {
    return matcher.doCredentialsMatch(
        new UsernamePasswordToken("user", sent),
        new SimpleAuthenticationInfo("user", hash, "shop"));
  }

  private static CredentialHandler tomcat(
      Callable<DigestCredentialHandlerBase> kind, String algorithm) {
    try {
      DigestCredentialHandlerBase handler = kind.call();
      handler.setAlgorithm(algorithm);
      handler.setIterations(1);
      return handler;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static String bcrypt(String password) {
    return BCrypt.hashpw(password, BCrypt.gensalt(4));
  }
}
