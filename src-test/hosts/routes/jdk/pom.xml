<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-routes</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-route-host-jdk</artifactId>
  <properties>
    <family>jdk</family>
    <application>jdk</application>
    <mainClass>com.example.routes.jdk.JdkApp</mainClass>
  </properties>
</project>
