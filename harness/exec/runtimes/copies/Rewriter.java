import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.Map;
import java.util.regex.Pattern;
import javax.lang.model.type.TypeKind;

/** What the copies share. A subclass edits a tree after its children, so that the outer wrap comes last. */
abstract class Rewriter extends TreePathScanner<Void, Void> {
  /** The operators that can overflow, by the names of their methods in BanryeWide and BanryeReporting. */
  static final Map<Tree.Kind, String> CHECKED = Map.of(
      Tree.Kind.PLUS, "add", Tree.Kind.PLUS_ASSIGNMENT, "add",
      Tree.Kind.MINUS, "subtract", Tree.Kind.MINUS_ASSIGNMENT, "subtract",
      Tree.Kind.MULTIPLY, "multiply", Tree.Kind.MULTIPLY_ASSIGNMENT, "multiply",
      Tree.Kind.LEFT_SHIFT, "shift", Tree.Kind.LEFT_SHIFT_ASSIGNMENT, "shift");
  private static final Pattern HALF_SHIFT = Pattern.compile(">>\\s*32L?\\b");

  final Typed typed;
  private final Edits edits;

  Rewriter(Typed typed) {
    this.typed = typed;
    edits = new Edits(typed.source);
  }

  String rewrite() {
    scan(typed.unit, null);
    return edits.apply(0, typed.source.length());
  }

  /** A function's driver is not edited, nor are the nodes that it makes by reflection. */
  boolean belongsToDriver(CharSequence className) {
    return className.toString().matches("BanryeDriver|TreeNode|ListNode") && typed.source.contains("class BanryeDriver");
  }

  @Override
  public Void visitClass(ClassTree tree, Void none) {
    return belongsToDriver(tree.getSimpleName()) ? null : super.visitClass(tree, none);
  }

  @Override
  public Void visitImport(ImportTree tree, Void none) {
    return null;
  }

  @Override
  public Void visitAnnotation(AnnotationTree tree, Void none) {
    return null;
  }

  /** A hash overflows on purpose. */
  boolean isInHashCode() {
    for (Tree outer : getCurrentPath()) {
      if (outer instanceof MethodTree method) return method.getName().contentEquals("hashCode");
    }
    return false;
  }

  /** A program that packs two ints into a long takes the lower one out by a cast, on purpose. */
  boolean unpacks(TypeCastTree cast) {
    return typed.kind(cast.getExpression()) == TypeKind.LONG && HALF_SHIFT.matcher(typed.source).find();
  }

  void wrap(Tree tree, String opening, String closing) {
    if (!typed.text(tree).isEmpty()) edits.wrap(typed.start(tree), typed.end(tree), opening, closing);
  }

  void replace(Tree tree, String text) {
    if (!typed.text(tree).isEmpty()) replace(typed.start(tree), typed.end(tree), text);
  }

  void replace(int from, int to, String text) {
    edits.replace(from, to, text);
  }

  /** Turns `a + b` into the opening, `a, b` and the closing. */
  void call(BinaryTree tree, String opening, String closing) {
    replace(typed.end(tree.getLeftOperand()), typed.start(tree.getRightOperand()), ", ");
    wrap(tree, opening, closing);
  }

  /** Turns `a += b` into `a =`, the opening, `a, b` and the closing. The target must be repeatable. */
  void assignCall(CompoundAssignmentTree tree, String opening, String closing) {
    Tree target = tree.getVariable();
    String again = edits.apply(typed.start(target), typed.end(target)).replaceAll("//.*|[\r\n]", " ");
    replace(typed.end(target), typed.start(tree.getExpression()), " = " + opening + again + ", ");
    wrap(tree, "", closing);
  }
}
