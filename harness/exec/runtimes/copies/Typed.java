import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.tools.*;

/** A source as javac understands it: its tree, with the type of each expression and the meaning of each name. */
final class Typed {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

  final String source;
  final JavacTask task;
  final CompilationUnitTree unit;
  /** Null for a source that compiles. */
  final String firstError;
  private final Trees trees;

  /** Without `needsTypes` the source is only parsed, which is quicker. */
  Typed(String name, String source, boolean needsTypes) throws IOException {
    this.source = source;
    JavaFileObject file = new SimpleJavaFileObject(Path.of(name).toUri(), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoresErrors) {
        return source;
      }
    };
    DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
    task = (JavacTask) JAVAC.getTask(Writer.nullWriter(), FILES, messages, List.of("-proc:none", "-cp", "."), null, List.of(file));
    trees = Trees.instance(task);
    unit = task.parse().iterator().next();
    if (needsTypes) task.analyze();
    firstError = messages.getDiagnostics().stream()
        .filter(message -> message.getKind() == Diagnostic.Kind.ERROR).map(Object::toString).findFirst().orElse(null);
  }

  int start(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit, tree);
  }

  int end(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit, tree);
  }

  /** Empty for a tree that javac added, such as the type of a `var`. */
  String text(Tree tree) {
    return start(tree) < 0 || end(tree) < start(tree) ? "" : source.substring(start(tree), end(tree));
  }

  Element element(Tree tree) {
    return trees.getElement(new TreePath(new TreePath(unit), tree));
  }

  TypeMirror type(Tree tree) {
    TypeMirror type = trees.getTypeMirror(new TreePath(new TreePath(unit), tree));
    return type == null ? task.getTypes().getNoType(TypeKind.NONE) : type;
  }

  /** A box counts as its primitive. */
  TypeKind kind(TypeMirror type) {
    if (type.getKind() == TypeKind.TYPEVAR) return kind(((TypeVariable) type).getUpperBound());
    if (type.getKind() != TypeKind.DECLARED) return type.getKind();
    try {
      return task.getTypes().unboxedType(type).getKind();
    } catch (IllegalArgumentException notABox) {
      return TypeKind.DECLARED;
    }
  }

  TypeKind kind(Tree tree) {
    return kind(type(tree));
  }

  boolean isIntegral(Tree tree) {
    return EnumSet.of(TypeKind.BYTE, TypeKind.SHORT, TypeKind.CHAR, TypeKind.INT, TypeKind.LONG).contains(kind(tree));
  }

  boolean isDeclaredHere(Element element) {
    return trees.getTree(element) != null;
  }

  boolean isConstant(Tree tree) {
    if (tree instanceof ParenthesizedTree inner) return isConstant(inner.getExpression());
    if (tree instanceof UnaryTree unary) return isConstant(unary.getExpression());
    if (tree instanceof TypeCastTree cast) return isConstant(cast.getExpression());
    if (tree instanceof BinaryTree binary) return isConstant(binary.getLeftOperand()) && isConstant(binary.getRightOperand());
    return tree instanceof LiteralTree || element(tree) instanceof VariableElement named && named.getConstantValue() != null;
  }

  /** Whether evaluating it twice does the same as once. */
  boolean isRepeatable(Tree tree) {
    if (tree instanceof ParenthesizedTree inner) return isRepeatable(inner.getExpression());
    if (tree instanceof TypeCastTree cast) return isRepeatable(cast.getExpression());
    if (tree instanceof MemberSelectTree member) return isRepeatable(member.getExpression());
    if (tree instanceof ArrayAccessTree item) return isRepeatable(item.getExpression()) && isRepeatable(item.getIndex());
    if (tree instanceof BinaryTree binary) return isRepeatable(binary.getLeftOperand()) && isRepeatable(binary.getRightOperand());
    if (tree instanceof MethodInvocationTree call) {
      return nameOf(element(call)).matches("(String|\\w*List|\\w*Map)\\.(charAt|length|get|size)")
          && !isDeclaredHere(element(call))
          && isRepeatable(call.getMethodSelect())
          && call.getArguments().stream().allMatch(this::isRepeatable);
    }
    return tree instanceof IdentifierTree || tree instanceof LiteralTree;
  }

  /** The variables of each declaration that has an array in it. Those of one declaration start at the same place. */
  Set<Element> declaredWithArrays() {
    Map<Integer, List<Element>> declarations = new HashMap<>();
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitVariable(VariableTree tree, Void none) {
        if (!text(tree).isEmpty()) declarations.computeIfAbsent(start(tree), at -> new ArrayList<>()).add(element(tree));
        return super.visitVariable(tree, none);
      }
    }.scan(unit, null);
    Set<Element> found = new HashSet<>();
    for (List<Element> declared : declarations.values()) {
      if (declared.stream().anyMatch(variable -> variable.asType().getKind() == TypeKind.ARRAY)) found.addAll(declared);
    }
    return found;
  }

  /** The methods of its class's ancestors that a method overrides. */
  List<ExecutableElement> overriddenBy(ExecutableElement method) {
    TypeElement owner = (TypeElement) method.getEnclosingElement();
    List<ExecutableElement> found = new ArrayList<>();
    Deque<TypeMirror> ancestors = new ArrayDeque<>(task.getTypes().directSupertypes(owner.asType()));
    while (!ancestors.isEmpty()) {
      TypeMirror ancestor = ancestors.pop();
      ancestors.addAll(task.getTypes().directSupertypes(ancestor));
      for (Element member : task.getTypes().asElement(ancestor).getEnclosedElements()) {
        if (member instanceof ExecutableElement other && task.getElements().overrides(method, other, owner)) found.add(other);
      }
    }
    return found;
  }

  /** The method that a lambda implements. Comparator also declares `equals`. */
  ExecutableElement methodOf(LambdaExpressionTree lambda) {
    for (Element member : task.getElements().getAllMembers((TypeElement) task.getTypes().asElement(type(lambda)))) {
      if (member instanceof ExecutableElement method
          && method.getModifiers().contains(Modifier.ABSTRACT)
          && !method.getSimpleName().contentEquals("equals")) return method;
    }
    throw new UnsupportedOperationException("a lambda of an unknown type");
  }

  /** Such as `Math.max`. */
  static String nameOf(Element member) {
    return member.getEnclosingElement().getSimpleName() + "." + member.getSimpleName();
  }
}
