plugins { kotlin("jvm") version "2.2.21" }

repositories {
    mavenCentral()
    mavenLocal()
}

dependencies {
    testImplementation("dev.chainstep:chainstep-properties:0.1.0-SNAPSHOT")
    testImplementation("org.junit.jupiter:junit-jupiter:5.13.4")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

kotlin { compilerOptions { allWarningsAsErrors = true } }

tasks.test {
    useJUnitPlatform()
    systemProperty("bug", providers.systemProperty("bug").isPresent)
}
