<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.veilsum</groupId>
    <artifactId>veilsum</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>veilsum-crypto</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
      <version>1.87</version>
    </dependency>
    <dependency>
      <groupId>tech.pegasys</groupId>
      <artifactId>jblst</artifactId>
      <version>0.3.17</version>
      <exclusions>
        <exclusion>
          <groupId>com.google.guava</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
