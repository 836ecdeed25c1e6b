<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-hosts-plain</artifactId>
    <version>0.4.0</version>
  </parent>
  <artifactId>weir-host-jdk-httpserver</artifactId>
  <properties>
    <mainClass>com.example.jdk.JdkApp</mainClass>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-host-users</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
