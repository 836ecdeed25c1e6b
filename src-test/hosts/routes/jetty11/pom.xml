<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-routes</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-route-host-jetty11</artifactId>
  <properties>
    <family>servlet</family>
    <application>jetty11</application>
    <mainClass>com.example.routes.jetty11.Jetty11App</mainClass>
    <server.version>11.0.26</server.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-servlet</artifactId>
      <version>${server.version}</version>
    </dependency>
  </dependencies>
</project>
