<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chainstep</groupId>
    <artifactId>chainstep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>chainstep-engine</artifactId>
  <description>The test author's API, running, searching, shrinking, reporting and work units.</description>

  <dependencies>
    <dependency>
      <groupId>dev.chainstep</groupId>
      <artifactId>chainstep-simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
    <!-- A chain runs on a thread that can be given up, and takes its property's context there. -->
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik-engine</artifactId>
      <version>${jqwik.version}</version>
    </dependency>
    <!-- Named in jqwik-engine's signatures. At run time jqwik brings it, in the version that the user's JUnit picks. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-engine</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Mutates the code that gives verdicts; see docs/mutation.md. -->
    <profile>
      <id>mutants</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetClasses>
                <param>dev.chainstep.engine.internal.run.*Oracle*</param>
                <param>dev.chainstep.engine.internal.run.Run</param>
                <param>dev.chainstep.engine.internal.run.RunMode*</param>
                <param>dev.chainstep.engine.internal.run.Comparison*</param>
                <param>dev.chainstep.engine.internal.run.Objections</param>
                <param>dev.chainstep.engine.internal.run.Panel</param>
                <param>dev.chainstep.engine.internal.run.Session</param>
                <param>dev.chainstep.engine.internal.run.SutDriver</param>
                <param>dev.chainstep.engine.internal.run.SecondRunner</param>
                <param>dev.chainstep.engine.internal.run.ModelTrack</param>
                <param>dev.chainstep.engine.internal.run.ModelAudit</param>
                <param>dev.chainstep.engine.internal.run.LockstepRun</param>
                <param>dev.chainstep.engine.internal.run.Gaps</param>
                <param>dev.chainstep.engine.internal.files.FileJudge</param>
                <param>dev.chainstep.engine.internal.investigate.Results</param>
                <param>dev.chainstep.engine.internal.search.TraceRunner</param>
                <param>dev.chainstep.engine.internal.search.BatchMerger</param>
                <param>dev.chainstep.engine.internal.report.Verdicts</param>
                <param>dev.chainstep.properties.invariant.Check</param>
                <param>dev.chainstep.properties.invariant.Checker</param>
                <param>dev.chainstep.properties.invariant.Branch*</param>
                <param>dev.chainstep.properties.report.SystemResult</param>
              </targetClasses>
              <targetTests>
                <param>dev.chainstep.engine.internal.run.*</param>
              </targetTests>
              <!-- Mutants do not reach its JVMs. -->
              <excludedTestClasses>
                <param>*OwnJvmTest</param>
              </excludedTestClasses>
              <jvmArgs>
                <arg>-XX:TieredStopAtLevel=1</arg>
                <arg>-XX:+UseSerialGC</arg>
                <arg>-Xmx512m</arg>
              </jvmArgs>
              <outputFormats>XML</outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
