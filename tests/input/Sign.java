import java.io.*;
import java.security.*;
import java.security.cert.CertificateFactory;
import java.util.*;
import java.util.zip.ZipFile;
import jdk.security.jarsigner.JarSigner;
import sun.security.tools.keytool.CertAndKeyGen;
import sun.security.x509.X500Name;

/** Signs jars as jarsigner does, but all in one JVM and with keys that it makes. It needs two packages exported. */
public class Sign {
  public static void main(String[] arguments) throws Exception {
    CertAndKeyGen rsa = key("RSA", "SHA256withRSA", 2048);
    CertAndKeyGen curve = key("EC", "SHA256withECDSA", 256);
    sign("plain", "rsa", "ALICE", rsa, "SHA-256", "SHA256withRSA");
    sign("plain", "pss", "ALICE", rsa, "SHA-384", "RSASSA-PSS");
    sign("plain", "curve", "BOB", curve, "SHA-512", "SHA256withECDSA");
    sign("rsa", "twice", "BOB", curve, "SHA-256", "SHA256withECDSA");
    sign("plain", "dsa", "CAROL", key("DSA", "SHA256withDSA", 2048), "SHA-256", "SHA256withDSA");
    sign("plain", "sha1 digests", "ALICE", rsa, "SHA-1", "SHA256withRSA");
    sign("plain", "sha1 signature", "ALICE", rsa, "SHA-256", "SHA1withRSA");
    sign("plain", "md5", "ALICE", rsa, "MD5", "MD5withRSA");
    sign("plain", "short key", "DAN", key("RSA", "SHA256withRSA", 768), "SHA-256", "SHA256withRSA");
  }

  static CertAndKeyGen key(String type, String algorithm, int bits) throws Exception {
    CertAndKeyGen key = new CertAndKeyGen(type, algorithm);
    key.generate(bits);
    return key;
  }

  static void sign(String from, String to, String signer, CertAndKeyGen key, String digest, String algorithm)
      throws Exception {
    var certificates = List.of(key.getSelfCertificate(new X500Name("CN=" + signer), 86400));
    try (ZipFile jar = new ZipFile(from); OutputStream out = new FileOutputStream(to)) {
      new JarSigner.Builder(key.getPrivateKey(), CertificateFactory.getInstance("X.509").generateCertPath(certificates))
          .signerName(signer)
          .digestAlgorithm(digest)
          .signatureAlgorithm(algorithm)
          .build()
          .sign(jar, out);
    }
  }
}
