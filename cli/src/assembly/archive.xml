<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <files>
    <file>
      <source>src/main/dist/bin/chainstep</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/main/dist/bin/chainstep.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>windows</lineEnding>
    </file>
    <file>
      <source>target/chainstep.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>src/main/dist/lib</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <!-- The manual, and the examples that need no Java. -->
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/*</include>
        <include>examples/process-adapter/*</include>
        <include>examples/rust-node/**</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <exclude>**/chainstep-out/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
