<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-routes</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-route-host-jetty</artifactId>
  <properties>
    <family>servlet</family>
    <application>jetty</application>
    <mainClass>com.example.routes.jetty.JettyApp</mainClass>
    <server.version>12.1.15</server.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.eclipse.jetty.ee10</groupId>
      <artifactId>jetty-ee10-servlet</artifactId>
      <version>${server.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.http2</groupId>
      <artifactId>jetty-http2-server</artifactId>
      <version>${server.version}</version>
    </dependency>
  </dependencies>
</project>
