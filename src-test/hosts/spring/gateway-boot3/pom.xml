<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-spring</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-hosts-spring-gateway-boot3</artifactId>
  <properties>
    <boot.version>${boot3.version}</boot.version>
    <application>gateway</application>
    <server.version>4.3.5</server.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.springframework.cloud</groupId>
      <artifactId>spring-cloud-starter-gateway-server-webflux</artifactId>
      <version>${server.version}</version>
    </dependency>
  </dependencies>
</project>
