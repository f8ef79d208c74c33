package nmfunmix;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.PackageMatcher;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.factor.Model;
import nmfunmix.unmix.method.Method;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** From the top down. */
  private static final List<String> ROOMS =
      List.of(
          "cli..",
          "imagej..",
          "command..",
          "batch..",
          "job..",
          "report..",
          "io.results..",
          "unmix",
          "io..",
          "unmix..",
          "cube..",
          "factor..",
          "linalg..",
          "option..");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("nmfunmix");

  @Test
  void importsPointDownOnly() {
    assertThat(CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .noneMatch(use -> level(use.getTargetClass()) < level(use.getOriginClass()));
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void nothingAsksWhatTypeAModelOrMethodIs() {
    assertThat(CLASSES.stream().flatMap(type -> type.getInstanceofChecks().stream()))
        .noneMatch(
            check ->
                check.getRawType().isAssignableTo(Model.class)
                    || check.getRawType().isAssignableTo(Method.class));
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("nmfunmix.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theMathematicsKnowsNeitherImageJNorSciJava() {
    forbid(
        List.of("unmix.*", "cube", "factor", "linalg", "option"),
        "ij..",
        "org.scijava..",
        "java.awt..");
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

  /**
   * The place of a class's package among the rooms; the root package and libraries are below all.
   */
  private static int level(JavaClass type) {
    return IntStream.range(0, ROOMS.size())
        .filter(
            room -> PackageMatcher.of("nmfunmix." + ROOMS.get(room)).matches(type.getPackageName()))
        .findFirst()
        .orElse(ROOMS.size());
  }
}
