<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-broker-tests</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>weir-broker-contract</artifactId>
  <dependencies>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-harness</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
    <!-- Only forked: it is built first, and stays off the class path. -->
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-agent</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
