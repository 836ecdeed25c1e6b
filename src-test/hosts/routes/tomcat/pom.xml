<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-routes</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-route-host-tomcat</artifactId>
  <properties>
    <family>servlet</family>
    <application>tomcat</application>
    <mainClass>com.example.routes.tomcat.TomcatApp</mainClass>
    <server.version>11.0.29</server.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
      <version>${server.version}</version>
    </dependency>
  </dependencies>
</project>
