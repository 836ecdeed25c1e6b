package dev.weir.servers.hashes;

import cn.hutool.crypto.digest.DigestUtil;
import com.lambdaworks.crypto.SCryptUtil;
import com.password4j.BcryptFunction;
import com.password4j.Password;
import de.mkammerer.argon2.Argon2Factory;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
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
  HUTOOL(Library::bcrypt, DigestUtil::bcryptCheck),
  FAVRE(
      Library::bcrypt,
      (sent, hash) ->
          at.favre.lib.crypto.bcrypt.BCrypt.verifyer().verify(sent.toCharArray(), hash).verified),
  PASSWORD_FOR_JAVA(
      Library::bcrypt,
      (sent, hash) -> Password.check(sent, hash).with(BcryptFunction.getInstanceFromHash(hash))),
  BOUNCY_CASTLE(
      Library::bcrypt, (sent, hash) -> OpenBSDBCrypt.checkPassword(hash, sent.toCharArray())),
  ARGON_JVM(
      password -> Argon2Factory.create().hash(1, 8, 1, password.toCharArray()),
      (sent, hash) -> Argon2Factory.create().verify(hash, sent.toCharArray())),
  SCRYPT(password -> SCryptUtil.scrypt(password, 2, 1, 1), SCryptUtil::check),
  JASYPT(
      password -> new BasicPasswordEncryptor().encryptPassword(password),
      (sent, hash) -> new BasicPasswordEncryptor().checkPassword(sent, hash));

  static final String PASSWORD = "right";

  private final UnaryOperator<String> hash;
  private final BiPredicate<String, String> check;

  Library(PasswordEncoder encoder) {
    this(encoder::encode, encoder::matches);
  }

  Library(UnaryOperator<String> hash, BiPredicate<String, String> check) {
    this.hash = hash;
    this.check = check;
  }

  boolean accepts(String sent) {
    return check.test(sent, hash.apply(PASSWORD));
  }

  private static String bcrypt(String password) {
    return BCrypt.hashpw(password, BCrypt.gensalt(4));
  }
}
