<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-spring</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-hosts-spring-servlet-boot4</artifactId>
  <properties>
    <server.version>4.2.0</server.version>
    <boot.version>${server.version}</boot.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
  </dependencies>
</project>
