<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.spdi</groupId>
    <artifactId>parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>spi</artifactId>
  <name>SPDI spi</name>
  <description>The ImageIO reader and writer.</description>

  <properties>
    <spdi.module>org.spdi.imageio</spdi.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.spdi</groupId>
      <artifactId>codec</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-core</artifactId>
      <version>${twelvemonkeys.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-core</artifactId>
      <version>${twelvemonkeys.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>4.11.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hamcrest</groupId>
      <artifactId>hamcrest</artifactId>
      <version>3.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <!--
        The jar holds the base classes that it uses, under a private name. On an application's
        class path, imageio-core would replace ImageIO's streams for every format, slow every
        start, and have to agree with the version that other plugins bring.
      -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <minimizeJar>true</minimizeJar>
              <artifactSet>
                <includes>
                  <include>com.twelvemonkeys.*:*</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>com.twelvemonkeys.*:*</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                    <exclude>profiles/**</exclude>
                    <exclude>**/*.properties</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.spdi:spi</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <!--
                Shade drops module descriptors, so this adds javac's. Unlike the one in the unshaded
                jar, it has no package list, which would lack the relocated packages.
              -->
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>module-info.class</resource>
                  <file>${project.build.outputDirectory}/module-info.class</file>
                </transformer>
              </transformers>
              <relocations>
                <relocation>
                  <pattern>com.twelvemonkeys</pattern>
                  <shadedPattern>org.spdi.imageio.twelvemonkeys</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
