// Lists the calls in a Kotlin project with their definitions, by the front end of kotlin-compiler 1.9.
//
// Usage, in the repository's root: java KotlinCalls.java FOLDER, with the compiler and the project's jars in CLASSPATH
//
// It prints a line of JSON for each file, in the shape of File in oracle.go.

import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.kotlin.cli.common.CLIConfigurationKeys;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.EnvironmentConfigFiles;
import org.jetbrains.kotlin.cli.jvm.compiler.KotlinCoreEnvironment;
import org.jetbrains.kotlin.cli.jvm.compiler.NoScopeRecordCliBindingTrace;
import org.jetbrains.kotlin.cli.jvm.compiler.TopDownAnalyzerFacadeForJVM;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.CommonConfigurationKeys;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.config.JVMConfigurationKeys;
import org.jetbrains.kotlin.psi.KtCallExpression;
import org.jetbrains.kotlin.psi.KtFile;
import org.jetbrains.kotlin.psi.KtNamedFunction;
import org.jetbrains.kotlin.psi.KtOperationReferenceExpression;
import org.jetbrains.kotlin.psi.KtPsiUtil;
import org.jetbrains.kotlin.psi.KtSimpleNameExpression;
import org.jetbrains.kotlin.psi.KtUserType;
import org.jetbrains.kotlin.resolve.BindingContext;
import org.jetbrains.kotlin.resolve.DescriptorToSourceUtils;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;

final class KotlinCalls {
  public static void main(String[] args) {
    var configuration = new CompilerConfiguration();
    configuration.put(CommonConfigurationKeys.MODULE_NAME, "project");
    configuration.put(CLIConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator)) {
      JvmContentRootsKt.addJvmClasspathRoot(configuration, new File(jar));
    }
    ContentRootsKt.addKotlinSourceRoot(configuration, new File(args[0]).getAbsolutePath());
    var environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    List<KtFile> files = environment.getSourceFiles().stream().filter(file -> !file.isScript()).toList();
    BindingContext bindings = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(environment.getProject(),
        files, new NoScopeRecordCliBindingTrace(), configuration, environment::createPackagePartProvider)
        .getBindingContext();

    for (KtFile file : files) {
      List<String> calls = new ArrayList<>();
      for (var name : PsiTreeUtil.findChildrenOfType(file, KtSimpleNameExpression.class)) {
        if (!(name.getParent() instanceof KtUserType)) {
          calls.add(describe(name, bindings));
        }
      }
      System.out.printf("{\"path\": %s, \"calls\": [%s]}%n", quotedPath(file), String.join(", ", calls));
    }
    System.exit(0); // The compiler leaves threads behind.
  }

  /** Returns a name as a Call. An operator, a property and ::name are not judged. */
  private static String describe(KtSimpleNameExpression name, BindingContext bindings) {
    boolean isInfix = name instanceof KtOperationReferenceExpression sign && sign.getOperationSignTokenType() == null;
    boolean isCall = isInfix || name.getParent() instanceof KtCallExpression;
    var call = CallUtilKt.getResolvedCall(name, bindings);
    var called = call == null ? null : call.getResultingDescriptor();
    boolean resolved = isCall && call != null && call.getStatus().isSuccess();
    PsiElement declaration = called == null ? null : DescriptorToSourceUtils.getEffectiveReferencedDescriptors(called)
        .stream().findFirst().map(DescriptorToSourceUtils::getSourceFromDescriptor).orElse(null);
    String target = "null";
    if (resolved && declaration instanceof KtNamedFunction function && !KtPsiUtil.isLocal(function)) {
      target = "{\"path\": %s, \"line\": %d, \"name\": %s}"
          .formatted(quotedPath(function.getContainingKtFile()), line(function), quoted(function.getName()));
    }
    String spelled = called == null || isCall ? name.getReferencedName() : called.getName().asString();
    return "{\"line\": %d, \"name\": %s, \"resolved\": %b, \"target\": %s}"
        .formatted(line(name), quoted(spelled), resolved, target);
  }

  private static int line(PsiElement element) {
    return element.getContainingFile().getViewProvider().getDocument().getLineNumber(element.getTextOffset()) + 1;
  }

  private static String quotedPath(KtFile file) {
    return quoted(Path.of("").toAbsolutePath().relativize(Path.of(file.getVirtualFilePath())).normalize().toString());
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
