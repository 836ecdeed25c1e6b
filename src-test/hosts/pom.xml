<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-src-test</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-hosts</artifactId>
  <packaging>pom</packaging>
  <modules>
    <module>plain</module>
    <module>spring</module>
    <module>routes</module>
  </modules>
</project>
