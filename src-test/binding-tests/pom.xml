<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-src-test</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>weir-binding-tests</artifactId>
  <dependencies>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-harness</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- This only orders the build: the tests run under the packaged jar and see none of its classes. -->
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-agent</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- These tests run in the JVM that has the agent, and wait for nothing. -->
          <forkCount>1</forkCount>
          <argLine>-XX:+UseSerialGC "-javaagent:${maven.multiModuleProjectDirectory}/agent/target/weir-agent.jar=${project.basedir}/weir.json"</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
