<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-spring</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-hosts-spring-gateway-boot4</artifactId>
  <properties>
    <application>gateway</application>
    <extras>balanced</extras>
    <server.version>5.1.0</server.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.springframework.cloud</groupId>
      <artifactId>spring-cloud-starter-gateway-server-webflux</artifactId>
      <version>${server.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-haproxy</artifactId>
    </dependency>
  </dependencies>
</project>
