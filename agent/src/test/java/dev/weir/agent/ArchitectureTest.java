package dev.weir.agent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses WEIR =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.weir");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.weir.(**)").should().beFreeOfCycles().check(WEIR);
  }

  @Test
  void limitsKnowNothingOfBytecodeJsonOrHttp() {
    classes()
        .that()
        .resideInAPackage("dev.weir.limit..")
        .should()
        .onlyDependOnClassesThat()
        .haveNameMatching(
            "\\[*L?(java\\.(lang|math|text|util)\\..*|org\\.jspecify\\..*|dev\\.weir\\.limit\\..*|dev\\.weir\\.caller\\.(Caller|CallerId|Group))|\\[[BCJI]")
        .check(WEIR);
  }

  @Test
  void onlyWeavingAndInspectionReadBytecode() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.weir.advice",
            "dev.weir.agent.weave",
            "dev.weir.agent.inspect",
            "dev.weir.backport.convert")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("net.bytebuddy.asm..", "net.bytebuddy.jar..")
        .check(WEIR);
  }

  @Test
  void launcherNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.weir.launcher")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("java..", "org.jspecify..", "dev.weir.launcher")
        .check(WEIR);
  }
}
