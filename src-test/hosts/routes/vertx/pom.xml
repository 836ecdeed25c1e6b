<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-routes</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-route-host-vertx</artifactId>
  <properties>
    <family>vertx</family>
    <application>vertx</application>
    <mainClass>com.example.routes.vertx.VertxApp</mainClass>
    <server.version>5.2.3</server.version>
    <!-- A run that checks no token may name any version that compiles. -->
    <jwt.version>${server.version}</jwt.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-web</artifactId>
      <version>${server.version}</version>
    </dependency>
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-auth-jwt</artifactId>
      <version>${jwt.version}</version>
    </dependency>
  </dependencies>
</project>
