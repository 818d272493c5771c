import com.sun.source.tree.*;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.*;
import javax.lang.model.type.*;

/**
 * Writes the wide copy. Every expression that was an int becomes a long. Where an int is still needed, the long is
 * narrowed by a call that ends the program if the value does not fit.
 */
final class Widener extends Rewriter {
  /** Whether arrays, boxes and streams hold longs too, and floats become doubles. */
  private final boolean isDeep;
  private final LongTwins twins;
  /** Where arrays keep their ints, so does the `n` of `int a[], n`. */
  private final Set<Element> besideArrays;

  Widener(Typed typed, boolean isDeep) {
    super(typed);
    this.isDeep = isDeep;
    twins = new LongTwins(isDeep);
    besideArrays = isDeep ? Set.of() : typed.declaredWithArrays();
  }

  /** Whether the ints of this declaration become longs. A method that overrides the library's keeps its signature. */
  private boolean isWidened(Element element) {
    if (element == null || besideArrays.contains(element)) return false;
    if (element instanceof TypeElement) return typed.isDeclaredHere(element) && !belongsToDriver(element.getSimpleName());
    if (element.getKind() == ElementKind.METHOD
        && !typed.overriddenBy((ExecutableElement) element).stream().allMatch(this::isWidened)) return false;
    boolean isMember = element instanceof ExecutableElement || element.getKind().isField();
    boolean isParameter = element.getEnclosingElement() instanceof ExecutableElement method && method.getParameters().contains(element);
    return !isMember && !isParameter || isWidened(element.getEnclosingElement());
  }

  private boolean holdsLong(Tree target) {
    if (target instanceof ParenthesizedTree inner) return holdsLong(inner.getExpression());
    if (target instanceof ArrayAccessTree || !typed.type(target).getKind().isPrimitive()) return isDeep;
    return isWidened(typed.element(target));
  }

  private void cast(Tree tree, String type) {
    wrap(tree, "((" + type + ") (", "))");
  }

  private void narrow(Tree value) {
    if (typed.kind(value) != TypeKind.INT) return;
    if (isInHashCode()) wrap(value, "(int) (long) (", ")");
    else wrap(value, " BanryeWide.narrow(", ")");
  }

  /** Fits a value to a place of the given type. `isLong` says whether that type, if it is int, was widened. */
  private void fit(Tree value, TypeMirror place, boolean isLong) {
    if (value == null) return;
    TypeKind kind = typed.kind(place);
    if (isDeep && kind == TypeKind.FLOAT && !isLong && typed.kind(value) == TypeKind.FLOAT) cast(value, "float");
    if (typed.kind(value) != TypeKind.INT) return;
    if (kind == TypeKind.CHAR || kind == TypeKind.SHORT || kind == TypeKind.BYTE) cast(value, kind.name().toLowerCase(Locale.ROOT));
    else if (place.getKind() == TypeKind.INT) {
      if (!isLong) narrow(value);
    } else if (!isDeep && !place.getKind().isPrimitive() && typed.type(value).getKind().isPrimitive()) narrow(value);
  }

  private void fitArguments(Tree call, List<? extends ExpressionTree> arguments) {
    if (!(typed.element(call) instanceof ExecutableElement method)) return;
    int last = method.getParameters().size() - 1;
    boolean isOwn = isWidened(method);
    for (int index = 0; index < arguments.size(); index++) {
      if (!isOwn && twins.takesLong(method, index)) continue;
      TypeMirror place = method.getParameters().get(Math.min(index, last)).asType();
      if (method.isVarArgs() && index >= last) fit(arguments.get(index), ((ArrayType) place).getComponentType(), isOwn && isDeep);
      else fit(arguments.get(index), place, isOwn);
    }
  }

  private void fitResult(Tree value, ExecutableElement method) {
    if (value == null || method.getReturnType().getKind() == TypeKind.VOID) return;
    boolean isLong = isWidened(method) || twins.returnsLong(method);
    boolean compares = method.getSimpleName().toString().matches("compare(To)?") && method.getReturnType().getKind() == TypeKind.INT;
    if (compares && !isLong) wrap(value, " java.lang.Long.signum(", ")");
    else fit(value, method.getReturnType(), isLong);
  }

  private Tree parent() {
    return getCurrentPath().getParentPath().getLeaf();
  }

  /** Makes a long of a variable or an item that is still an int, unless it is being assigned. */
  private void widenRead(Tree tree) {
    if (typed.type(tree).getKind() != TypeKind.INT) return;
    Tree outer = tree;
    for (Tree user : getCurrentPath().getParentPath()) {
      if (user instanceof AssignmentTree assignment && assignment.getVariable() == outer
          || user instanceof CompoundAssignmentTree compound && compound.getVariable() == outer
          || user.getKind().name().endsWith("CREMENT")) return;
      if (!(user instanceof ParenthesizedTree)) break;
      outer = user;
    }
    // A lambda's parameter takes its type from an interface, which may be the library's.
    if (!holdsLong(tree) || typed.element(tree) instanceof VariableElement named && named.getKind() == ElementKind.PARAMETER) cast(tree, "long");
  }

  private void widenName(Tree tree) {
    Element named = typed.element(tree);
    if (named instanceof VariableElement) widenRead(tree);
    if (!(named instanceof TypeElement) || !typed.text(tree).endsWith(named.getSimpleName().toString())) return;
    // A class before a member is changed with that member, since Integer.MAX_VALUE keeps its value.
    boolean qualifies = parent() instanceof MemberReferenceTree
        || parent() instanceof MemberSelectTree member && !member.getIdentifier().contentEquals("class");
    String twin = twins.ofClass(named.toString());
    if (twin != null && !qualifies) replace(tree, twin);
  }

  /** The new name of a method, or null. Overloads get names of their own, since f(int) and f(long) would clash. */
  private String newNameOf(ExecutableElement method) {
    if (!isWidened(method)) return typed.isDeclaredHere(method) ? null : twins.ofName(Typed.nameOf(method));
    TypeElement owner = (TypeElement) method.getEnclosingElement();
    if (method.getKind() != ElementKind.METHOD || owner.getKind() != ElementKind.CLASS) return null;
    // A method and its overrides must share a name.
    String subclass = "extends\\s+([\\w.]+\\.)?%1$s\\b|new\\s+%1$s\\b[^;{]*\\)\\s*\\{".formatted(Pattern.quote(owner.getSimpleName().toString()));
    boolean mayBeOverridden = !method.getModifiers().contains(Modifier.STATIC) && Pattern.compile(subclass).matcher(typed.source).find();
    if (mayBeOverridden || !typed.overriddenBy(method).isEmpty()) return null;
    List<? extends Element> overloads = owner.getEnclosedElements().stream()
        .filter(member -> member instanceof ExecutableElement other
            && other.getSimpleName().equals(method.getSimpleName())
            && other.getParameters().size() == method.getParameters().size())
        .toList();
    return overloads.indexOf(method) > 0 ? method.getSimpleName() + "$" + overloads.indexOf(method) : null;
  }

  /** `tree` ends with the method's name. */
  private void rename(Tree tree, ExecutableElement method, String separator) {
    boolean isLibraryStatic = method.getModifiers().contains(Modifier.STATIC) && !typed.isDeclaredHere(method);
    String twin = isLibraryStatic ? twins.ofStatic(Typed.nameOf(method)) : null;
    String name = newNameOf(method);
    if (twin != null) replace(tree, twin.replaceFirst("\\.(?=\\w+$)", separator));
    else if (name != null) replace(typed.end(tree) - method.getSimpleName().length(), typed.end(tree), name);
  }

  @Override
  public Void visitPrimitiveType(PrimitiveTypeTree tree, Void none) {
    boolean isItem = parent() instanceof ArrayTypeTree || parent() instanceof NewArrayTree;
    boolean isDeclared = parent() instanceof VariableTree || parent() instanceof MethodTree;
    if (isItem ? !isDeep : isDeclared && !isWidened(typed.element(parent()))) return null;
    if (typed.text(tree).equals("int")) replace(tree, "long");
    if (typed.text(tree).equals("float") && isDeep) replace(tree, "double");
    return null;
  }

  @Override
  public Void visitLiteral(LiteralTree tree, Void none) {
    if (tree.getValue() instanceof Integer) cast(tree, "long");
    if (tree.getValue() instanceof Float && isDeep) replace(typed.end(tree) - 1, typed.end(tree), "d");
    return null;
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void none) {
    widenName(tree);
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void none) {
    super.visitMemberSelect(tree, none);
    widenName(tree);
    return null;
  }

  @Override
  public Void visitArrayAccess(ArrayAccessTree tree, Void none) {
    super.visitArrayAccess(tree, none);
    narrow(tree.getIndex());
    widenRead(tree);
    return null;
  }

  @Override
  public Void visitNewArray(NewArrayTree tree, Void none) {
    super.visitNewArray(tree, none);
    tree.getDimensions().forEach(this::narrow);
    if (tree.getInitializers() == null) return null;
    for (Tree item : tree.getInitializers()) fit(item, ((ArrayType) typed.type(tree)).getComponentType(), isDeep);
    return null;
  }

  @Override
  public Void visitVariable(VariableTree tree, Void none) {
    super.visitVariable(tree, none);
    fit(tree.getInitializer(), typed.element(tree).asType(), isWidened(typed.element(tree)));
    return null;
  }

  @Override
  public Void visitAssignment(AssignmentTree tree, Void none) {
    super.visitAssignment(tree, none);
    fit(tree.getExpression(), typed.type(tree.getVariable()), holdsLong(tree.getVariable()));
    return null;
  }

  @Override
  public Void visitConditionalExpression(ConditionalExpressionTree tree, Void none) {
    super.visitConditionalExpression(tree, none);
    fit(tree.getTrueExpression(), typed.type(tree), true);
    fit(tree.getFalseExpression(), typed.type(tree), true);
    return null;
  }

  /** Whether the current expression is put into an int by `|` or `^`. */
  private boolean setsBitsOfInt() {
    for (Tree user : getCurrentPath().getParentPath()) {
      if (!(user instanceof ParenthesizedTree)) return user.getKind().name().matches("X?OR(_ASSIGNMENT)?") && typed.kind(user) == TypeKind.INT;
    }
    return false;
  }

  /** The method of BanryeWide that does an operator's work on values of this kind, or null. */
  private String checkedMethod(Tree operation, TypeKind kind) {
    if (kind != TypeKind.INT && kind != TypeKind.LONG || isInHashCode()) return null;
    if (operation.getKind() == Tree.Kind.LEFT_SHIFT && setsBitsOfInt()) return "shiftBits";
    boolean isUnsigned = operation.getKind().name().startsWith("UNSIGNED_RIGHT_SHIFT");
    return isUnsigned && kind == TypeKind.INT ? "shiftUnsigned" : CHECKED.get(operation.getKind());
  }

  @Override
  public Void visitBinary(BinaryTree tree, Void none) {
    // Constants such as 1 << 31 and -1 >>> 1 spell the limits of an int.
    boolean isLimit = typed.kind(tree) == TypeKind.INT && typed.isConstant(tree) && typed.text(tree).matches("[\\W\\d]*(<<\\s*31|>>>)[\\W\\d]*");
    if (!isLimit) super.visitBinary(tree, none);
    String method = checkedMethod(tree, typed.kind(tree));
    boolean mustCall = !isLimit && "shiftUnsigned".equals(method);
    if (method != null && (mustCall || !typed.isConstant(tree))) call(tree, " BanryeWide." + method + "(", ")");
    else if (typed.kind(tree) == TypeKind.INT) cast(tree, "long");
    return null;
  }

  @Override
  public Void visitUnary(UnaryTree tree, Void none) {
    super.visitUnary(tree, none);
    if (typed.kind(tree) == TypeKind.INT && typed.kind(tree.getExpression()) != TypeKind.INT) cast(tree, "long");
    return null;
  }

  @Override
  public Void visitCompoundAssignment(CompoundAssignmentTree tree, Void none) {
    super.visitCompoundAssignment(tree, none);
    Tree target = tree.getVariable();
    if (!typed.isIntegral(tree.getExpression())) return null;
    String method = checkedMethod(tree, typed.kind(target));
    boolean isNarrow = typed.kind(target) == TypeKind.INT && !holdsLong(target);
    if (method == null) {
      if (isNarrow) narrow(tree.getExpression());
    } else if (typed.isRepeatable(target)) {
      assignCall(tree, (isNarrow ? "BanryeWide.narrow(" : "") + "BanryeWide." + method + "(", isNarrow ? "))" : ")");
    } else if (method.matches("add|subtract")) {
      wrap(tree.getExpression(), "BanryeWide.note(", ")");
      wrap(tree, "BanryeWide." + method + "ed(", ")");
    } else throw new UnsupportedOperationException("cannot check " + typed.text(tree));
    return null;
  }

  @Override
  public Void visitTypeCast(TypeCastTree tree, Void none) {
    Tree value = tree.getExpression();
    TypeKind from = typed.kind(value);
    boolean isToInt = typed.type(tree).getKind() == TypeKind.INT;
    // A constant such as (int) 1e18 is a sentinel, and keeps its value. An Object may still be an Integer.
    if (isToInt && (typed.isConstant(value) && from != TypeKind.INT || !from.isPrimitive() && !isDeep || unpacks(tree))) {
      scan(value, none);
      cast(tree, "long");
      return null;
    }
    super.visitTypeCast(tree, none);
    if (isToInt && (from == TypeKind.DOUBLE || from == TypeKind.FLOAT)) wrap(value, " BanryeWide.truncate(", ")");
    if (!typed.type(tree).getKind().isPrimitive()) fit(value, typed.type(tree), true);
    return null;
  }

  private void fitSwitch(ExpressionTree selector, List<? extends CaseTree> cases) {
    if (!typed.isIntegral(selector)) return;
    if (typed.kind(selector) == TypeKind.INT) wrap(selector, "(BanryeWide.narrow", ")");
    for (CaseTree each : cases) {
      for (Tree label : each.getExpressions()) {
        if (typed.kind(label) == TypeKind.INT) cast(label, "int");
      }
    }
  }

  @Override
  public Void visitSwitch(SwitchTree tree, Void none) {
    super.visitSwitch(tree, none);
    fitSwitch(tree.getExpression(), tree.getCases());
    return null;
  }

  @Override
  public Void visitSwitchExpression(SwitchExpressionTree tree, Void none) {
    super.visitSwitchExpression(tree, none);
    fitSwitch(tree.getExpression(), tree.getCases());
    return null;
  }

  @Override
  public Void visitMethod(MethodTree tree, Void none) {
    super.visitMethod(tree, none);
    String name = newNameOf((ExecutableElement) typed.element(tree));
    if (name == null) return null;
    int at = typed.source.indexOf(tree.getName().toString(), typed.end(tree.getReturnType()));
    replace(at, at + tree.getName().length(), name);
    return null;
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void none) {
    super.visitMethodInvocation(tree, none);
    if (!(typed.element(tree) instanceof ExecutableElement method) || typed.text(tree).isEmpty()) return null;
    String member = Typed.nameOf(method);
    fitArguments(tree, tree.getArguments());
    rename(tree.getMethodSelect(), method, ".");
    if (member.matches("(Int|Long)Stream\\.sum")) {
      replace(typed.end(tree.getMethodSelect()) - "sum".length(), typed.end(tree), "reduce(0, BanryeWide::sum)");
    }
    if (isDeep && !isWidened(method) && member.matches("\\w+\\.(chars|codePoints|ints)|BitSet\\.stream")) wrap(tree, "", ".asLongStream()");
    if (typed.type(tree).getKind() == TypeKind.INT && !isWidened(method)) wrap(tree, " BanryeWide.widen(", ")");
    return null;
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Void none) {
    super.visitNewClass(tree, none);
    fitArguments(tree, tree.getArguments());
    return null;
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Void none) {
    super.visitMemberReference(tree, none);
    if (!(typed.element(tree) instanceof ExecutableElement method)) return null;
    String member = Typed.nameOf(method);
    if (isDeep && member.equals("Integer.parseInt")) replace(tree, "java.lang.Long::parseLong");
    else if (isDeep && member.matches("Integer\\.(intValue|compareTo)")) replace(tree, member.replace("Integer.", "java.lang.Long::").replace("intValue", "longValue"));
    else if (isDeep && member.endsWith(".remove")) throw new UnsupportedOperationException("a long would choose another remove");
    else if (isDeep || typed.isDeclaredHere(method) || member.endsWith(".sum")) rename(tree, method, "::");
    if (isWidened(method) && typed.type(tree).toString().startsWith("java.util.Comparator<")) wrap(tree, "BanryeWide.comparator(", ")");
    return null;
  }

  @Override
  public Void visitLambdaExpression(LambdaExpressionTree tree, Void none) {
    super.visitLambdaExpression(tree, none);
    if (tree.getBody() instanceof ExpressionTree) fitResult(tree.getBody(), typed.methodOf(tree));
    return null;
  }

  @Override
  public Void visitReturn(ReturnTree tree, Void none) {
    super.visitReturn(tree, none);
    for (Tree outer : getCurrentPath()) {
      if (outer instanceof LambdaExpressionTree lambda) fitResult(tree.getExpression(), typed.methodOf(lambda));
      else if (outer instanceof MethodTree) fitResult(tree.getExpression(), (ExecutableElement) typed.element(outer));
      else continue;
      break;
    }
    return null;
  }
}
