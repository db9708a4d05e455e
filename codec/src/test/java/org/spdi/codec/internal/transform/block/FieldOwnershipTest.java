package org.spdi.codec.internal.transform.block;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The block loops read these classes' fields directly, so the compiler cannot protect them. */
class FieldOwnershipTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter().importPackages("org.spdi.codec.internal.transform");

  @ParameterizedTest
  @ValueSource(
      classes = {
        PartitionNode.class,
        ContextFeatures.class,
        ReferenceSamples.class,
        TileBuffer.class
      })
  void onlyDeclaringClassAssignsFields(Class<?> owner) {
    noClasses()
        .that()
        .doNotBelongToAnyOf(owner)
        .should()
        .setFieldWhere(targetOwner(equivalentTo(owner)))
        .check(CLASSES);
  }
}
