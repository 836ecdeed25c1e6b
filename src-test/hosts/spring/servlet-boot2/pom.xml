<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-spring</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-hosts-spring-servlet-boot2</artifactId>
  <properties>
    <server.version>2.7.18</server.version>
    <boot.version>${server.version}</boot.version>
    <application>boot2</application>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-web</artifactId>
    </dependency>
  </dependencies>
</project>
