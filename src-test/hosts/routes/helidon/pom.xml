<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-routes</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-route-host-helidon</artifactId>
  <properties>
    <family>helidon</family>
    <application>helidon</application>
    <mainClass>com.example.routes.helidon.HelidonApp</mainClass>
    <server.version>4.5.0</server.version>
    <maven.compiler.fork>true</maven.compiler.fork>
    <maven.compiler.executable>${env.WEIR_TEST_JDK}/bin/javac</maven.compiler.executable>
    <maven.compiler.release>21</maven.compiler.release>
  </properties>
  <dependencies>
    <dependency>
      <groupId>io.helidon.webserver</groupId>
      <artifactId>helidon-webserver-http2</artifactId>
      <version>${server.version}</version>
    </dependency>
  </dependencies>
</project>
