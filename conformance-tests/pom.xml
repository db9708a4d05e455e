<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.spdi</groupId>
    <artifactId>parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>conformance-tests</artifactId>
  <name>SPDI conformance-tests</name>
  <description>Frozen vectors, fuzzers, real clients and packaging tests.</description>

  <properties>
    <spdi.module>org.spdi.conformance</spdi.module>
    <maven.install.skip>true</maven.install.skip>
    <!-- Tests with these tags need a profile of the same name. -->
    <spdi.slowTests>outside,spark</spdi.slowTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.spdi</groupId>
      <artifactId>spi</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.spdi</groupId>
      <artifactId>convert</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.spdi</groupId>
      <artifactId>metrics</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-webp</artifactId>
      <version>${twelvemonkeys.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-jpeg</artifactId>
      <version>${twelvemonkeys.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-tiff</artifactId>
      <version>${twelvemonkeys.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.coobird</groupId>
      <artifactId>thumbnailator</artifactId>
      <version>0.4.21</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.sksamuel.scrimage</groupId>
      <artifactId>scrimage-core</artifactId>
      <version>4.6.6</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.pdfbox</groupId>
      <artifactId>pdfbox</artifactId>
      <version>3.0.8</version>
      <scope>test</scope>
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
      <!-- Classes named *IT run after packaging, so their class path holds the real jars. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <excludedGroups>${spdi.slowTests}</excludedGroups>
          <systemPropertyVariables>
            <java.awt.headless>true</java.awt.headless>
            <spdi.root>${project.basedir}/..</spdi.root>
            <spdi.shared>${spdi.shared}</spdi.shared>
            <spdi.version>${project.version}</spdi.version>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Installs a clone of the last commit in an empty repository, and builds a project on it. -->
    <profile>
      <id>outside</id>
      <properties>
        <spdi.slowTests>spark</spdi.slowTests>
      </properties>
    </profile>
    <!-- Runs the job of docs/deployment.md on two Spark executors. -->
    <profile>
      <id>spark</id>
      <properties>
        <spdi.slowTests>outside</spdi.slowTests>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.scala-lang</groupId>
          <artifactId>scala-library</artifactId>
          <version>2.13.18</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-mllib_2.13</artifactId>
          <version>4.3.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
