// Lists the calls in a Java project with their definitions, by javac.
//
// Usage, in the repository's root: java JavaCalls.java PROJECT
//
// It prints a line of JSON for each file, in the shape of File in oracle.go.

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.tools.ToolProvider;

final class JavaCalls extends TreePathScanner<Void, Void> {
  private final Trees trees;
  private final List<String> calls = new ArrayList<>();
  private final Map<Element, String> targets = new HashMap<>();

  private JavaCalls(Trees trees) {
    this.trees = trees;
  }

  public static void main(String[] args) throws IOException {
    List<String> jars = find(Path.of(args[0], "target", "dependency"), ".jar");
    List<String> sources = find(Path.of(args[0], "src"), ".java");
    // An error, such as a missing dependency, must not stop the rest from being resolved.
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-cp", String.join(File.pathSeparator, jars));
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    var inputs = files.getJavaFileObjectsFromStrings(sources);
    var task = (JavacTask) compiler.getTask(null, files, null, options, null, inputs);
    var units = task.parse();
    task.analyze();

    var scanner = new JavaCalls(Trees.instance(task));
    for (CompilationUnitTree unit : units) {
      scanner.calls.clear();
      scanner.scan(unit, null);
      System.out.printf("{\"path\": %s, \"calls\": [%s]}%n", quotedPath(unit), String.join(", ", scanner.calls));
    }
  }

  private static List<String> find(Path folder, String ending) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(folder.normalize())) {
      return paths.map(Path::toString).filter(p -> p.endsWith(ending) && !p.endsWith("module-info.java")).toList();
    }
  }

  private static String quotedPath(CompilationUnitTree unit) {
    return '"' + unit.getSourceFile().getName().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    ExpressionTree called = call.getMethodSelect();
    String name = called instanceof MemberSelectTree member ? member.getIdentifier().toString() : called.toString();
    Element method = trees.getElement(new TreePath(getCurrentPath(), called));
    boolean resolved = method instanceof ExecutableElement;
    add(called, name, resolved, resolved ? targets.computeIfAbsent(method, this::target) : "null");
    return super.visitMethodInvocation(call, unused);
  }

  // Whether Type::method is a call is a matter of taste, so it is not judged.
  @Override
  public Void visitMemberReference(MemberReferenceTree reference, Void unused) {
    add(reference, reference.getName().toString(), false, "null");
    return super.visitMemberReference(reference, unused);
  }

  private void add(Tree called, String name, boolean resolved, String target) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    long end = trees.getSourcePositions().getEndPosition(unit, called);
    if (end < 0) {
      return; // The compiler has added this call.
    }
    String format = "{\"line\": %d, \"name\": \"%s\", \"resolved\": %b, \"target\": %s}";
    calls.add(format.formatted(unit.getLineMap().getLineNumber(end - 1), name, resolved, target));
  }

  /** Returns a method as JSON, which is null if the method is no target. */
  private String target(Element method) {
    TreePath path = trees.getPath(method);
    if (path == null || method.getKind() != ElementKind.METHOD || isLocal(method)) {
      return "null";
    }
    CompilationUnitTree unit = path.getCompilationUnit();
    String name = method.getSimpleName().toString();
    // The API does not say where a name stands, but it follows the type of the result.
    Tree result = ((MethodTree) path.getLeaf()).getReturnType();
    int position = text(unit).indexOf(name, (int) trees.getSourcePositions().getEndPosition(unit, result));
    long line = unit.getLineMap().getLineNumber(position);
    return "{\"path\": %s, \"line\": %d, \"name\": \"%s\"}".formatted(quotedPath(unit), line, name);
  }

  private static boolean isLocal(Element member) {
    if (!(member.getEnclosingElement() instanceof TypeElement owner)) {
      return false;
    }
    NestingKind nesting = owner.getNestingKind();
    return nesting == NestingKind.LOCAL || nesting == NestingKind.ANONYMOUS || isLocal(owner);
  }

  private static String text(CompilationUnitTree unit) {
    try {
      return unit.getSourceFile().getCharContent(true).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
