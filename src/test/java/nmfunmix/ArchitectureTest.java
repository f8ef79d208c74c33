package nmfunmix;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** From the top down. */
  private static final List<String> ROOMS =
      List.of("cli", "imagej", "command", "report", "io", "unmix", "cube", "factor", "linalg");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("nmfunmix");

  @Test
  void importsPointDownOnly() {
    for (int room = 1; room < ROOMS.size(); room++) {
      forbid(ROOMS.subList(room, room + 1), packages(ROOMS.subList(0, room)));
    }
    forbid(List.of("cli"), "nmfunmix.imagej..");
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("nmfunmix.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theMathematicsKnowsNeitherImageJNorSciJava() {
    forbid(List.of("unmix", "cube", "factor", "linalg"), "ij..", "org.scijava..", "java.awt..");
    forbid(List.of("factor", "linalg"), "net.imglib2..");
  }

  @Test
  void everyPackageHasItsNullnessChecked() {
    assertThat(CLASSES.stream().map(type -> type.getPackage()).distinct())
        .allMatch(room -> room.isAnnotatedWith("org.jspecify.annotations.NullMarked"));
  }

  private static void forbid(List<String> rooms, String... packages) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(rooms))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages)
        .check(CLASSES);
  }

  private static String[] packages(List<String> rooms) {
    return rooms.stream().map(room -> "nmfunmix." + room + "..").toArray(String[]::new);
  }
}
