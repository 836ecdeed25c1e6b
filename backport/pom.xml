<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-backport</artifactId>
  <!-- Only the build uses these. No class of JvmDowngrader's goes into the agent jar. -->
  <dependencies>
    <dependency>
      <groupId>xyz.wagyourtail.jvmdowngrader</groupId>
      <artifactId>jvmdowngrader</artifactId>
      <classifier>all</classifier>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>${byte-buddy.version}</version>
    </dependency>
  </dependencies>
</project>
