<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>weir-src-test</artifactId>
  <packaging>pom</packaging>
  <modules>
    <module>harness</module>
    <module>hosts</module>
    <module>binding-tests</module>
    <module>end-to-end</module>
    <module>preset-tests</module>
    <module>route-tests</module>
    <module>benchmarks</module>
    <module>cluster-benchmark</module>
  </modules>
</project>
