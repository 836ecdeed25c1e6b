<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-routes</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-route-host-undertow</artifactId>
  <properties>
    <family>servlet</family>
    <application>undertow</application>
    <mainClass>com.example.routes.undertow.UndertowApp</mainClass>
    <server.version>2.3.27.Final</server.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>io.undertow</groupId>
      <artifactId>undertow-servlet</artifactId>
      <version>${server.version}</version>
    </dependency>
  </dependencies>
</project>
