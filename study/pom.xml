<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.veilsum</groupId>
    <artifactId>veilsum</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>veilsum-study</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.veilsum</groupId>
      <artifactId>veilsum-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.veilsum</groupId>
      <artifactId>veilsum-learning</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
      <version>3.3.0</version>
    </dependency>
    <dependency>
      <groupId>org.veilsum</groupId>
      <artifactId>veilsum-protocol</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
