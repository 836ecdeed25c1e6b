<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-src-test</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>weir-servers</artifactId>
  <packaging>pom</packaging>
  <description>The presets of off-the-shelf servers. Each server has a class path of its own.</description>
  <modules>
    <module>contract</module>
    <module>dropwizard</module>
    <module>shiro</module>
    <module>solr</module>
  </modules>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
  <profiles>
    <profile>
      <id>long</id>
      <modules>
        <module>dropwizard4</module>
        <module>keycloak</module>
        <module>micronaut</module>
        <module>quarkus</module>
        <module>trino</module>
        <module>wildfly</module>
      </modules>
    </profile>
  </profiles>
</project>
