package dev.chainstep.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.chainstep.model.Model;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/benchmarks/"))
            .importPackages("dev.chainstep");
    private static final String[] SYSTEMS = {
        "dev.chainstep..update..", "dev.chainstep..quorum..", "dev.chainstep..boundary.."
    };

    @Test
    void modulesUseOnlyWhatTheirArrowsPointAt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("model")
                .definedBy("dev.chainstep.model..")
                .layer("adapter")
                .definedBy(
                        resideInAPackage("dev.chainstep.sut..").and(resideOutsideOfPackage("dev.chainstep.sut.evm..")))
                .layer("evm")
                .definedBy("dev.chainstep.sut.evm..")
                .layer("simulator")
                .definedBy("dev.chainstep.simulator..")
                .layer("properties")
                .definedBy("dev.chainstep.properties..", "dev.chainstep.engine..")
                .layer("cli")
                .definedBy("dev.chainstep.cli..")
                .whereLayer("model")
                .mayNotAccessAnyLayer()
                .whereLayer("adapter")
                .mayOnlyAccessLayers("model")
                .whereLayer("evm")
                .mayOnlyAccessLayers("properties", "simulator", "adapter", "model")
                .whereLayer("simulator")
                .mayOnlyAccessLayers("adapter", "model")
                .whereLayer("properties")
                .mayOnlyAccessLayers("simulator", "adapter", "model")
                .check(CLASSES);
    }

    @Test
    void modelsHaveNoJqwikInputOutputClocksOrRandomness() {
        noClasses()
                .that()
                .resideInAPackage("dev.chainstep.model..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("net.jqwik..", "java.nio.file..", "java.net..", "java.util.random..", "org.slf4j..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.io\\.(?!Serializable).*|java\\..*Random|java\\.util\\.Date|java\\.time\\.(?!Instant$|Duration$|DateTimeException$).*|java\\.lang\\.(Thread|Runtime)")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(UUID.class, "randomUUID")
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "quorum", "boundary"})
    void aSystemsModelNodeAndRequirementsShareNoRules(String system) {
        String rules = "dev.chainstep.model." + system + ".rules..";
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.chainstep.simulator." + system + "..",
                        "dev.chainstep.sut..",
                        "dev.chainstep.model." + system)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(rules)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage("dev.chainstep.properties." + system + ".requirements..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        rules, "dev.chainstep.simulator." + system + "..", "dev.chainstep.properties." + system)
                .check(CLASSES);
    }

    @Test
    void noNodeOrRequirementReachesRulesThroughTheModelInterface() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.chainstep.simulator..",
                        "dev.chainstep.properties.invariant..",
                        "dev.chainstep.properties.*.requirements..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Model.class)
                .check(CLASSES);
    }

    @Test
    void theGenericPartNamesNoSystemAndNoSystemAnother() {
        noClasses()
                .that()
                .resideOutsideOfPackages(SYSTEMS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(SYSTEMS)
                .check(CLASSES);
        for (String system : SYSTEMS) {
            String[] others =
                    Stream.of(SYSTEMS).filter(other -> !other.equals(system)).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(system)
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(others)
                    .check(CLASSES);
        }
    }

    @Test
    void onlyTheCommandLineHasPicocliOrALoggingBackEnd() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.chainstep.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "ch.qos.logback..")
                .check(CLASSES);
    }
}
