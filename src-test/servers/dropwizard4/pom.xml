<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-servers</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>weir-servers-dropwizard4</artifactId>
  <properties>
    <!-- The tests are shared with the default run, so they have no tag. -->
    <groups/>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-servers-contract</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dropwizard</groupId>
      <artifactId>dropwizard-core</artifactId>
      <version>4.0.16</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dropwizard</groupId>
      <artifactId>dropwizard-auth</artifactId>
      <version>4.0.16</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <build>
    <testSourceDirectory>../dropwizard/src/test/java</testSourceDirectory>
  </build>
</project>
