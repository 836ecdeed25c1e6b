<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-src-test</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-harness</artifactId>
  <dependencies>
    <dependency>
      <groupId>xyz.wagyourtail.jvmdowngrader</groupId>
      <artifactId>jvmdowngrader</artifactId>
      <classifier>all</classifier>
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
