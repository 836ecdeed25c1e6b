<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-src-test</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-broker-tests</artifactId>
  <packaging>pom</packaging>
  <!-- A module for each server, since their libraries do not fit on one class path. -->
  <modules>
    <module>contract</module>
    <module>mina-sshd</module>
    <module>kafka</module>
  </modules>
  <profiles>
    <profile>
      <id>matrix</id>
      <activation>
        <property>
          <name>matrix</name>
        </property>
      </activation>
      <modules>
        <module>artemis</module>
        <module>cassandra</module>
      </modules>
    </profile>
  </profiles>
</project>
