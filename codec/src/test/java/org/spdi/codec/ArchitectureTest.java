package org.spdi.codec;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Enforces the boundaries that docs/architecture.md describes. */
class ArchitectureTest {
  private static final String[] LAYERS = {
    "..internal.transform..", "..internal.atoms..", "..internal.lossless..", "..internal.jpeg.."
  };

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPackages("org.spdi.codec")
          .that(DescribedPredicate.describe("are main code", ArchitectureTest::isMainCode));

  @Test
  void internalPackagesHaveNoCycles() {
    slices().matching("org.spdi.codec.internal.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void internalCodeUsesOnlyValueTypesOfTheTopPackage() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.spdi.codec")
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAPackage("org.spdi.codec")
                .and(DescribedPredicate.not(belongToAnyOf(Metadata.class, DecodeListener.class))))
        .check(CLASSES);
  }

  @Test
  void layersKnowNothingOfTheContainer() {
    noClasses()
        .that()
        .resideInAnyPackage(LAYERS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..internal.container..",
            "..internal.section..",
            "..internal.decode..",
            "..internal.encode..")
        .check(CLASSES);
  }

  @Test
  void onlyTheEncoderUsesSearchPackages() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.encode..", "..search..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..search..")
        .check(CLASSES);
  }

  @Test
  void decoderReachesNoEncoderCode() {
    Set<JavaClass> reached = new HashSet<>();
    Deque<JavaClass> pending = new ArrayDeque<>(List.of(CLASSES.get(SpdiDecoder.class)));
    while (!pending.isEmpty()) {
      for (Dependency dependency : pending.remove().getDirectDependenciesFromSelf()) {
        JavaClass target = dependency.getTargetClass().getBaseComponentType();
        if (CLASSES.contain(target.getName()) && reached.add(target)) {
          pending.add(target);
        }
      }
    }
    List<String> encoderClasses =
        reached.stream()
            .map(JavaClass::getName)
            .filter(name -> name.contains(".encode.") || name.contains(".search."))
            .toList();
    assertEquals(List.of(), encoderClasses);
  }

  @Test
  void classNamesAreUnique() {
    Set<String> names = new HashSet<>();
    List<String> duplicates =
        CLASSES.stream()
            .filter(JavaClass::isTopLevelClass)
            .map(JavaClass::getSimpleName)
            .filter(name -> !name.equals("package-info") && !names.add(name))
            .toList();
    assertEquals(List.of(), duplicates);
  }

  private static boolean isMainCode(JavaClass type) {
    String path = type.getName().replaceFirst("\\$.*", "").replace('.', '/') + ".java";
    return Files.exists(Path.of("src/main/java", path));
  }
}
