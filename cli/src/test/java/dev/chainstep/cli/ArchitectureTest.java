package dev.chainstep.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.chainstep.model.Model;
import dev.chainstep.properties.SystemProvider;
import java.time.Instant;
import java.util.List;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("dev/chainstep/benchmarks/"))
            .importPackages("dev.chainstep");
    private static final int MOST_PUBLIC_TYPES = 110;

    private static final List<String> SYSTEMS = ServiceLoader.load(SystemProvider.class).stream()
            .filter(provider -> CLASSES.contain(provider.type()))
            .map(provider -> provider.get().name())
            .toList();

    static List<String> systems() {
        return SYSTEMS;
    }

    private static String[] packagesOf(Stream<String> systems) {
        return systems.map(system -> "dev.chainstep.." + system + "..").toArray(String[]::new);
    }

    @Test
    void modulesUseOnlyWhatTheirArrowsPointAt() {
        DescribedPredicate<JavaClass> ofSystems = resideInAnyPackage(packagesOf(SYSTEMS.stream()));
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("model")
                .definedBy("dev.chainstep.model..")
                .layer("adapter")
                .definedBy(
                        resideInAPackage("dev.chainstep.sut..").and(resideOutsideOfPackage("dev.chainstep.sut.evm..")))
                .layer("simulator")
                .definedBy("dev.chainstep.simulator..")
                .layer("engine")
                .definedBy(resideInAnyPackage("dev.chainstep.engine..", "dev.chainstep.properties..")
                        .and(not(ofSystems)))
                .layer("properties")
                .definedBy(resideInAPackage("dev.chainstep.properties..").and(ofSystems))
                .layer("evm")
                .definedBy("dev.chainstep.evm..")
                .layer("contracts")
                .definedBy("dev.chainstep.sut.evm..")
                .layer("cli")
                .definedBy("dev.chainstep.cli..")
                .whereLayer("model")
                .mayNotAccessAnyLayer()
                .whereLayer("evm")
                .mayNotAccessAnyLayer()
                .whereLayer("adapter")
                .mayOnlyAccessLayers("model")
                .whereLayer("simulator")
                .mayOnlyAccessLayers("adapter", "model")
                .whereLayer("engine")
                .mayOnlyAccessLayers("simulator", "adapter", "model")
                .whereLayer("properties")
                .mayOnlyAccessLayers("engine", "simulator", "adapter", "model")
                .whereLayer("contracts")
                .mayOnlyAccessLayers("evm", "engine", "simulator", "adapter", "model")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.chainstep.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theCommandLineUsesNothingInternal() {
        noClasses()
                .that()
                .resideInAPackage("dev.chainstep.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.chainstep..internal..")
                .check(CLASSES);
    }

    @Test
    void everyLibraryTypeInTheApiIsSharedWithTheClassPathOrBridged() {
        assertThat(CLASSES.that(resideOutsideOfPackages("..internal..", "..cli..")).stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getName)
                        .filter(name ->
                                !name.matches("java\\..*|\\w+|com.google.common.collect.Immutable(List|Set|Map)"))
                        .distinct())
                .allMatch(name -> ClassPathLoader.isShared(name.replace('.', '/')));
    }

    @Test
    void fewGenericTypesArePublic() {
        List<String> exposed = CLASSES
                .that(resideOutsideOfPackages(ObjectArrays.concat(packagesOf(SYSTEMS.stream()), "..internal..")))
                .stream()
                .filter(type -> type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
                .map(JavaClass::getName)
                .sorted()
                .toList();
        assertThat(exposed).hasSizeLessThanOrEqualTo(MOST_PUBLIC_TYPES);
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
    @MethodSource("systems")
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
                .resideOutsideOfPackages(packagesOf(SYSTEMS.stream()))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packagesOf(SYSTEMS.stream()))
                .check(CLASSES);
        for (String system : SYSTEMS) {
            String[] others = packagesOf(SYSTEMS.stream().filter(other -> !other.equals(system)));
            noClasses()
                    .that()
                    .resideInAnyPackage(packagesOf(Stream.of(system)))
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
