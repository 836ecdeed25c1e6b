<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-src-test</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>weir-preset-tests</artifactId>
  <dependencies>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-harness</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The rest are only forked: each is built first, and stays off this module's class path. -->
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-agent</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
